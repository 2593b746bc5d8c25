// Operators about gradients.
#include <algorithm>

#include "base/broadcast.h"
#include "graph/tracer.h"
#include "ops/families.h"
#include "primitives/differentiate.h"
#include "primitives/narrowing.h"
#include "primitives/views.h"
#include "program/program.h"

namespace ongrad {
namespace {

/// y, then xs, then zs.
Strings gradient_captures(const Operation& node) {
  Strings names;
  if (const auto* y = find_attribute<std::string>(node.attributes, "y")) names.push_back(*y);
  for (const char* list : {"xs", "zs"}) {
    if (const auto* given = find_attribute<Strings>(node.attributes, list))
      names.insert(names.end(), given->begin(), given->end());
  }
  return names;
}

/// How many xs there are.
size_t checked_gradient_count(const Operation& node) {
  const size_t count = find_attribute<Strings>(node.attributes, "xs")->size();
  require(node.inputs.size() + 1 == node.captures.size(), "it has ", node.inputs.size(),
          " inputs; expected one for each of xs and zs");
  return count;
}

std::vector<DeclaredType> declare_gradient(const Operation& node) {
  std::vector<DeclaredType> types;
  for (size_t i = 0, count = checked_gradient_count(node); i < count; ++i) {
    types.push_back({node.inputs[i].type().dtype, node.inputs[i].type().shape});
  }
  return types;
}

Values lower_gradient(Node& node) {
  const Operation& operation = node.operation();
  const auto count = static_cast<int64_t>(checked_gradient_count(operation));
  const Output y = operation.captures.front();
  const Outputs named(operation.captures.begin() + 1, operation.captures.end());
  const Tracer& tracer = node.tracer();
  require(is_float(tracer.value_of(y).dtype()), "y is ", tracer.value_of(y).dtype(), "; expected a float");
  Values results;
  if (named == operation.inputs) {
    results = tracer.differentiate(y, {named.begin(), named.begin() + count}, {named.begin() + count, named.end()});
  } else {  // The inputs are another point at which to evaluate it.
    Values point;
    for (const Value input : node.inputs()) point.push_back(watch(input));
    Values declared = point;
    for (size_t i = 0; i < point.size(); ++i) declared[i] = narrowed(point[i], node.given()[i].dtype());
    const Value value = tracer.trace_with(operation, y, named, declared);
    results =
        gradients({value}, {full(node.program(), value.type(), 1)}, {point.begin(), point.begin() + count}, point);
  }
  for (int64_t i = 0; i < count; ++i)
    results[i] = narrowed(results[i] ? results[i] : zeros_like(node.input(i)), node.given()[i].dtype());
  return results;
}

/// TensorFlow also lists the axes where both sides are 1, or missing, unless the shapes are identical.
void add_axes_of_ones(const Shape& a, const Shape& b, std::pair<Axes, Axes>& axes) {
  const Shape result = broadcast_shapes(a, b);
  for (int64_t axis = 0; axis < std::ssize(result) && a != b; ++axis) {
    if (result[axis] != 1) continue;
    for (Axes* side : {&axes.first, &axes.second}) {
      if (!std::ranges::binary_search(*side, axis)) side->insert(std::ranges::lower_bound(*side, axis), axis);
    }
  }
}

Values lower_broadcast_gradient_args(Node& node) {
  const auto& convention = node.get<std::string>("convention");
  require(convention == "onnxruntime" || convention == "tensorflow", "convention is ", in_quotes(convention),
          "; expected 'onnxruntime' or 'tensorflow'");
  require(node.input(0).rank() == 1, "input a_shape is ", node.input(0).type(), "; expected a list");
  require(node.input(1).rank() == 1, "input b_shape is ", node.input(1).type(), "; expected a list");
  const Shape a = node.sizes("a_shape");
  const Shape b = node.sizes("b_shape");
  std::pair<Axes, Axes> axes = broadcast_gradient_axes(a, b);
  if (convention == "tensorflow") add_axes_of_ones(a, b, axes);
  Values results;
  for (Axes* side : {&axes.first, &axes.second}) {
    if (convention == "onnxruntime") std::ranges::reverse(*side);
    results.push_back(cast(node.program().constant(Tensor::of_ints(*side)), node.input(0).dtype()));
  }
  return results;
}

}  // namespace

void add_differentiation(Registry& ops) {
  ops.add("Gradient",
          "The gradients of the tensor named y with respect to those named xs, where xs and zs equal the inputs.",
          kTrainingDomain)
      .variadic_input("Inputs", kAnyType.named(""))
      .variadic_output("Outputs", kFloats.named(""))
      .required_attribute("xs", AttributeType::kStrings)
      .required_attribute("y", AttributeType::kString)
      .optional_attribute("zs", AttributeType::kStrings)
      .captures(gradient_captures)
      .declare(declare_gradient)
      .lower(lower_gradient);

  ops.add("StopGradient", "Its input, to which no gradient flows back.", kOwnDomain)
      .input("input", kAnyType, {.use = Use::kSetting})
      .output("output", kAnyType)
      .lower([](Node& node) { return is_float(node.input(0).dtype()) ? stop_gradient(node.input(0)) : node.input(0); });

  ops.add("BroadcastGradientArgs", "For two shapes that broadcast, the axes that the gradient of each is summed over.",
          kMicrosoftDomain)
      .input("a_shape", kIndices)
      .input("b_shape", kIndices)
      .optional_output("a_axes", kIndices)
      .optional_output("b_axes", kIndices)
      .extension_attribute("convention", "onnxruntime")
      .lower(lower_broadcast_gradient_args);
}

}  // namespace ongrad
