#include "graph/node.h"

#include "base/error.h"
#include "base/limits.h"
#include "graph/schema.h"
#include "graph/tracer.h"
#include "program/checks.h"
#include "program/random.h"

namespace ongrad {

Program& Node::program() const { return tracer_.program(); }
const TrainingMode& Node::mode() const { return tracer_.mode(); }

const AttributeValue* Node::attribute(std::string_view name) const {
  if (const AttributeValue* given = find_attribute(operation_.attributes, name)) return given;
  const AttributeSchema* schema = operation_.schema->attribute(name, opset());
  return schema != nullptr ? &schema->fallback : nullptr;
}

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

Value Node::noise(const Shape& shape) const { return uniform_noise(tracer_.random_key(), operation_.id, shape); }

void Node::update_statistic(size_t index, const std::function<Value(Value)>& update) const {
  if (const VariablePtr variable = variable_behind(operation_.inputs[index]))
    tracer_.update_statistic(variable, update);
}

}  // namespace ongrad
