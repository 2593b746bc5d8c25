#include "graph/node.h"

#include <algorithm>
#include <bit>

#include "base/error.h"
#include "base/limits.h"
#include "base/options.h"
#include "base/random.h"
#include "graph/schema.h"
#include "graph/tracer.h"
#include "primitives/checks.h"
#include "primitives/narrowing.h"
#include "primitives/random.h"
#include "primitives/views.h"

namespace ongrad {

TrainingMode TrainingMode::from(Options& options) {
  TrainingMode mode{std::nullopt, options.get<bool>("dropout")};
  if (const auto setting = options.get<std::string>("batch_norm")) {
    require(setting == "live" || setting == "frozen", "batch_norm is ", in_quotes(*setting),
            "; expected 'live' or 'frozen'");
    mode.live_batch_norm = setting == "live";
  }
  mode.trains_padding = options.value<bool>("train_padding");
  return mode;
}

Node::Node(Program& program, Tracer* tracer, const Operation& operation, Values inputs)
    : program_(program), tracer_(tracer), operation_(operation), given_(std::move(inputs)) {
  for (const Value value : given_) dtypes_.push_back(value ? value.dtype() : DType{});
  operation.schema->check_inputs_and_attributes(operation);
  operation.schema->check_outputs(operation);
  operation.schema->check_dtypes(operation, dtypes_);
  if (operation.schema->check_support != nullptr) operation.schema->check_support(operation);
  for (const Value value : given_) {
    inputs_.push_back(value ? widened(value) : value);
    if (value && is_supported(value.dtype()) && !operation.schema->has_gradient)
      inputs_.back() = refuse_gradient(inputs_.back());
  }
}

DType Node::output_dtype(int index) const { return operation_.schema->output_dtype(operation_, index, dtypes_); }

void Node::need_shapes() const {
  if (std::ranges::any_of(inputs_, [](Value value) { return value && !is_known(value.shape()); })) throw NotYetKnown();
}

Value Node::input_of_rank(size_t index, int64_t rank) const { return input_of_shape(index, Shape(rank, kUnknownDim)); }

Value Node::input_of_shape(size_t index, const Shape& shape) const {
  const Value value = input(index);
  if (!value || may_equal(value.shape(), shape)) return value;
  fail(ErrorCode::kInvalidArgument, "input ", operation_.schema->input_at(index, opset())->name, " is ", value.type(),
       "; expected the shape ", shape_text(shape));
}

int64_t Node::integer(std::string_view name, int64_t fallback) const {
  const auto* value = find<int64_t>(name);
  return value != nullptr ? *value : fallback;
}

size_t Node::choice(std::string_view name) const {
  return operation_.schema->attribute(name, opset())->choice_of(get<std::string>(name));
}

Value Node::weight(std::string_view name) const {
  const auto is_named = [&](Output capture) { return origin_of(capture).operation->type == name; };
  const auto stored = std::ranges::find_if(operation_.captures, is_named);
  if (stored != operation_.captures.end()) return tracer().value_of(*stored);
  return find<Floats>(name) != nullptr ? program_.constant(numbers_of(*attribute(name))) : Value();
}

Tracer& Node::tracer() const {
  if (tracer_ == nullptr) throw NotYetKnown();
  return *tracer_;
}

TrainingMode Node::mode() const {
  if (tracer_ == nullptr) return {};
  return operation_.follows_run && !tracer_->mode().trains_layers ? TrainingMode::inference() : tracer_->mode();
}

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
  if (tracer_ == nullptr) return program_.parameter({DType::kFloat32, shape});
  uint64_t stream = operation_.id;
  if (const auto* seed = find<float>("seed")) stream = random_bits(std::bit_cast<uint32_t>(*seed), 0);
  if (const auto* seed = find<int64_t>("seed")) stream = random_bits(*seed, 1);
  return uniform_noise(tracer_->random_key(), tracer_->call_path() + stream, shape);
}

void Node::update_statistic(size_t index, const std::function<Value(Value)>& update) const {
  if (tracer_ == nullptr) return;
  Output source = origin_of(operation_.inputs[index]);
  while (source.operation->type == "Cast") source = origin_of(source.operation->inputs[0]);
  tracer_->update_statistic(source.operation->variable, update);
}

}  // namespace ongrad
