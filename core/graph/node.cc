#include "graph/node.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/options.h"
#include "graph/schema.h"
#include "graph/tracer.h"
#include "program/checks.h"
#include "program/random.h"

namespace ongrad {

TrainingMode TrainingMode::from(Options& options) {
  TrainingMode mode{std::nullopt, options.get<bool>("dropout")};
  if (const auto setting = options.get<std::string>("batch_norm")) {
    require(setting == "live" || setting == "frozen", "batch_norm is ", in_quotes(*setting),
            "; expected 'live' or 'frozen'");
    mode.live_batch_norm = setting == "live";
  }
  return mode;
}

Tracer& Node::tracer() const {
  if (tracer_ == nullptr) throw NotYetKnown();
  return *tracer_;
}

TrainingMode Node::mode() const { return tracer_ != nullptr ? tracer_->mode() : TrainingMode(); }

const AttributeValue* Node::attribute(std::string_view name) const { return attribute_or_default(operation_, name); }

std::optional<Ints> Node::ints(std::string_view name) const {
  if (const Ints* given = find<Ints>(name)) return *given;
  for (size_t i = 0; i < inputs_.size(); ++i) {
    if (!inputs_[i] || operation_.schema->input_at(i, opset())->name != name) continue;
    require(inputs_[i].rank() <= 1, "input ", name, " is ", inputs_[i].type(), "; expected a list");
    return concrete(inputs_[i]).to_ints();
  }
  return std::nullopt;
}

Shape Node::sizes(std::string_view name) const {
  Shape values = ints(name, {});
  for (const int64_t size : values)
    require(size >= 0 && size <= kMaxElements, name, " is ", values, "; expected sizes from 0 to 2^48");
  return values;
}

Value Node::noise(const Shape& shape) const {
  return uniform_noise(tracer_ != nullptr ? tracer_->random_key() : program_.scalar(DType::kUInt64, 0), operation_.id,
                       shape);
}

void Node::update_statistic(size_t index, const std::function<Value(Value)>& update) const {
  const VariablePtr variable = variable_behind(operation_.inputs[index]);
  if (variable && tracer_ != nullptr) tracer_->update_statistic(variable, update);
}

}  // namespace ongrad
