#include "ops/families.h"
#include "program/checks.h"
#include "program/program.h"
#include "program/softmax.h"

namespace ongrad {
namespace {

Value lower_clip(Node& node) {
  const Value x = node.input(0);
  const auto bound = [&](size_t index, std::string_view name) {
    const auto* attribute = node.find<float>(name);
    return attribute != nullptr ? node.program().scalar(x.dtype(), *attribute) : scalar_input(node, index);
  };
  const Value low = bound(1, "min");
  const Value high = bound(2, "max");
  if (low && high) return clamp(x, low, high);
  if (low) return select(less(x, low), low, x);
  return high ? select(less(high, x), high, x) : x;
}

/// Before opset 13, it spans all the axes from `axis` on.
void add_softmax(Registry& ops, std::string_view name, std::string_view summary, Value (*function)(Value, int64_t)) {
  ops.add(name, summary)
      .input("input", kFloats)
      .output("output", kFloats)
      .attribute("axis", 1, {.until = 13})
      .attribute("axis", -1, {.since = 13})
      .lower([function](Node& node) {
        const Value x = node.input(0);
        const int64_t axis = normalize_axis(node.integer("axis"), x.rank());
        if (node.opset() >= 13 || axis + 1 == x.rank()) return function(x, axis);
        return reshape(function(reshape(x, {x.extent(0, axis), x.extent(axis, x.rank())}), 1), x.shape());
      });
}

Values lower_dropout(Node& node) {
  const Value x = node.input(0);
  const DType mask_dtype = node.opset() < 10 ? x.dtype() : DType::kBool;
  const std::optional<bool> chosen = node.mode().dropout;
  if (!(chosen ? *chosen : node.input(2) && concrete(scalar_input(node, 2)).number_at(0) != 0)) {
    return {x, full(node.program(), {mask_dtype, x.shape()}, 1)};
  }
  const auto* attribute = node.find<float>("ratio");
  const double ratio = node.input(1)          ? concrete(scalar_input(node, 1)).number_at(0)
                       : attribute != nullptr ? *attribute
                                              : 0.5;
  require(ratio >= 0 && ratio < 1, "the ratio is ", ratio, "; expected at least 0 and less than 1");
  const Value kept = less_equal(ratio, node.noise(x.shape()));
  return {select(kept, x * (1 / (1 - ratio)), 0), cast(kept, mask_dtype)};
}

}  // namespace

void add_activations(Registry& ops) {
  ops.add("Relu", "max(X, 0).").input("X", kNumbers).output("Y", kNumbers).lower(unary(relu));
  ops.add("Sigmoid", "1 / (1 + exp(-X)).").input("X", kFloats).output("Y", kFloats).lower(unary(sigmoid));
  ops.add("Tanh", "The hyperbolic tangent.").input("input", kFloats).output("output", kFloats).lower(unary(tanh));

  ops.add("LeakyRelu", "X where it is positive, and alpha * X elsewhere.")
      .input("X", kFloats)
      .output("Y", kFloats)
      .attribute("alpha", 0.01F)
      .lower([](Node& node) {
        const Value x = node.input(0);
        return select(less(0, x), x, x * node.get<float>("alpha"));
      });

  ops.add("Clip", "Limits the input to the range from min to max.")
      .input("input", kNumbers)
      .optional_input("min", kNumbers, {.since = 11})
      .optional_input("max", kNumbers, {.since = 11})
      .output("output", kNumbers)
      .optional_attribute("min", AttributeType::kFloat, {.until = 11})
      .optional_attribute("max", AttributeType::kFloat, {.until = 11})
      .lower(lower_clip);

  add_softmax(ops, "Softmax", "exp(input), scaled to sum to 1 along an axis.", softmax);
  add_softmax(ops, "LogSoftmax", "The logarithm of Softmax.", log_softmax);

  ops.add("Dropout", "In training, zeroes a random share of the elements and scales up the others.")
      .input("data", kFloats)
      .optional_input("ratio", kFloats.named("T1"), {.use = Use::kSetting, .since = 12})
      .optional_input("training_mode", kBool, {.since = 12})
      .output("output", kFloats)
      .optional_output("mask", kBool)
      .attribute("ratio", 0.5F, {.until = 12})
      .optional_attribute("seed", AttributeType::kInt, {.since = 12})
      .to_inference([](Operation& node) { node.inputs.resize(std::min<size_t>(node.inputs.size(), 2)); })
      .lower(lower_dropout);
}

}  // namespace ongrad
