#include "losses/final_activation.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace ongrad {
namespace {

constexpr double kSlack = 1e-3;

struct Interval {
  double low = -std::numeric_limits<double>::infinity(), high = std::numeric_limits<double>::infinity();

  bool is_within_unit() const { return low >= -kSlack && high <= 1 + kSlack; }
  Interval joined(Interval other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
  Interval clamped(Interval bounds) const {
    return {std::min(std::max(low, bounds.low), bounds.high), std::min(std::max(high, bounds.low), bounds.high)};
  }
};

Interval product_of(Interval a, Interval b) {
  const std::array<double, 4> corners{a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
  const bool is_known = std::ranges::none_of(corners, [](double x) { return std::isnan(x); });
  return is_known ? Interval{std::ranges::min(corners), std::ranges::max(corners)} : Interval();
}

Output operand_of(const Operation& node, size_t index) {
  return index < node.inputs.size() ? origin_of(node.inputs[index]) : Output();
}

/// Only of a small constant, since a weight may come to have any value.
Interval range_of_stored(const Variable& stored) {
  constexpr int64_t kMostElements = 64;
  const Tensor& value = stored.read();
  if (!stored.is_constant || value.dtype() == DType::kString || value.count() == 0 || value.count() > kMostElements)
    return {};
  Interval range{value.number_at(0), value.number_at(0)};
  for (int64_t i = 1; i < value.count(); ++i) range = range.joined({value.number_at(i), value.number_at(i)});
  return range;
}

/// Each element of its result lies among those of its first input, but for rounding.
bool keeps_range(const Operation& node) {
  return node.is_one_of({"ArrayFeatureExtractor",
                         "AveragePool",
                         "Cast",
                         "DepthToSpace",
                         "Expand",
                         "FakeQuantize",
                         "Flatten",
                         "Gather",
                         "GatherElements",
                         "GatherND",
                         "GlobalAveragePool",
                         "GlobalMaxPool",
                         "MaxPool",
                         "Normalizer",
                         "ReduceMax",
                         "ReduceMean",
                         "ReduceMin",
                         "Reshape",
                         "Resize",
                         "Slice",
                         "Split",
                         "Squeeze",
                         "Tile",
                         "Transpose",
                         "Unsqueeze",
                         "Upsample",
                         "ZipMap"});
}

/// The floats that a DequantizeLinear's integers were rounded from, if it has the same scale as the quantizer.
Output before_quantizing(const Operation& node) {
  Output levels = node.type == "DequantizeLinear" ? operand_of(node, 0) : Output();
  for (int step = 0; step < 3 && levels && levels.operation->is_one_of({"Cast", "Clip"}); ++step)
    levels = operand_of(*levels.operation, 0);
  if (!levels || levels.operation->type != "QuantizeLinear") return {};
  const VariablePtr first = variable_behind(operand_of(*levels.operation, 1));
  const VariablePtr second = variable_behind(operand_of(node, 1));
  const bool is_one_scale = first && second && first->count() == 1 && second->count() == 1 &&
                            first->read().number_at(0) == second->read().number_at(0);
  return is_one_scale ? levels.operation->inputs[0] : Output();
}

bool dequantizes_probabilities(const Operation& node) {
  Output levels = node.type == "DequantizeLinear" ? operand_of(node, 0) : Output();
  while (levels && keeps_range(*levels.operation)) levels = operand_of(*levels.operation, 0);
  return levels && levels.operation->is_one_of({"QLinearSoftmax", "QLinearSigmoid"});
}

class RangeAnalysis {
 public:
  Interval of(Output tensor) {
    constexpr int kMostVisits = 256;  // An activation is a few nodes from the output.
    tensor = origin_of(tensor);
    if (!tensor || ++visits_ > kMostVisits) return {};
    const Operation& node = *tensor.operation;
    if (node.variable) return range_of_stored(*node.variable);
    const auto* transform = find_attribute<std::string>(node.attributes, "post_transform");
    if (node.is_one_of({"Softmax", "Sigmoid", "HardSigmoid"}) || dequantizes_probabilities(node) ||
        (transform != nullptr && (transform->starts_with("SOFTMAX") || *transform == "LOGISTIC")))
      return {0, 1};
    if (node.type == "Tanh") return {-1, 1};
    if (node.type == "LogSoftmax") return {.high = 0};
    if (keeps_range(node)) return of(operand_of(node, 0));
    if (const Output source = before_quantizing(node)) return of(source);
    if (node.is_one_of({"Concat", "Max", "Mean", "Min"}) && !node.inputs.empty()) {
      Interval range = of(node.inputs[0]);
      for (size_t i = 1; i < node.inputs.size(); ++i) range = range.joined(of(node.inputs[i]));
      return range;
    }
    const auto* body = find_attribute<SubgraphPtr>(node.attributes, "body");
    if (body != nullptr && node.inputs.empty() && tensor.index < std::ssize((*body)->outputs))
      return of((*body)->outputs[tensor.index]);
    return of_arithmetic(node);
  }

  Interval bounds_of(const Operation& clip) {
    Interval bounds;
    if (const auto* low = find_attribute<float>(clip.attributes, "min")) bounds.low = *low;
    if (const auto* high = find_attribute<float>(clip.attributes, "max")) bounds.high = *high;
    if (operand_of(clip, 1)) bounds.low = of(clip.inputs[1]).low;
    if (operand_of(clip, 2)) bounds.high = of(clip.inputs[2]).high;
    return bounds;
  }

 private:
  Interval of_arithmetic(const Operation& node) {
    if (!node.is_one_of({"Add", "Clip", "Div", "Exp", "Mul", "Neg", "Relu", "Sub"})) return {};
    const Interval a = of(operand_of(node, 0));
    if (node.type == "Clip") return a.clamped(bounds_of(node));
    if (node.type == "Relu") return a.clamped({.low = 0});
    if (node.type == "Exp") return {std::exp(a.low), std::exp(a.high)};
    if (node.type == "Neg") return {-a.high, -a.low};
    const Output second = operand_of(node, 1);
    const bool divides_by_sum = node.type == "Div" && second && second.operation->type == "ReduceSum" &&
                                operand_of(*second.operation, 0) == operand_of(node, 0);
    if (divides_by_sum && a.low >= 0) return {0, 1};
    const Interval b = of(second);
    if (node.type == "Add") return {a.low + b.low, a.high + b.high};
    if (node.type == "Sub") return {a.low - b.high, a.high - b.low};
    if (node.type == "Mul") return product_of(a, b);
    return b.low > 0 ? product_of(a, {1 / b.high, 1 / b.low}) : Interval();
  }

  int visits_ = 0;
};

/// What a node rounds or clips, if that is probabilities and stays almost as it is.
Output probabilities_before(const Operation& node) {
  Output source = node.type == "FakeQuantize" ? operand_of(node, 0) : before_quantizing(node);
  if (node.type == "Clip") {
    const Interval bounds = RangeAnalysis().bounds_of(node);
    if (bounds.low <= kSlack && bounds.high >= 1 - kSlack) source = operand_of(node, 0);
  }
  return source && RangeAnalysis().of(source).is_within_unit() ? source : Output();
}

}  // namespace

FinalActivation final_activation_of(Output output) {
  constexpr int kMostSteps = 16;
  FinalActivation found{RangeAnalysis().of(output).is_within_unit()};
  for (int step = 0; found.is_bounded && step < kMostSteps && (output = origin_of(output)); ++step) {
    const Operation& node = *output.operation;
    const Output source = probabilities_before(node);
    if (source) found.bypasses.insert(found.bypasses.begin(), {source, output});
    output = source ? source : keeps_range(node) ? operand_of(node, 0) : Output();
  }
  return found;
}

}  // namespace ongrad
