#include "program/reductions.h"

#include "ops/families.h"

namespace ongrad {
namespace {

using Reduction = Value (*)(Value, const Axes&);

/// `axes` turned from an attribute into an input at the opset `input_since`.
void add_reduction(Registry& ops, std::string_view name, std::string_view summary, TypeRule type, int input_since,
                   Reduction reduce) {
  ops.add(name, summary)
      .input("data", type)
      .optional_input("axes", kInt64, {.since = input_since})
      .output("reduced", type)
      .optional_attribute("axes", AttributeType::kInts, {.until = input_since})
      .attribute("keepdims", 1)
      .attribute("noop_with_empty_axes", 0, {.since = input_since})
      .lower([=](Node& node) {
        Axes axes = node.ints("axes", {});
        const bool empty_means_none = node.opset() >= input_since && node.flag("noop_with_empty_axes");
        if (axes.empty() && !empty_means_none) axes = axis_range(0, node.input(0).rank());
        const Value reduced = reduce(node.input(0), axes);
        return node.flag("keepdims") ? reduced : squeeze(reduced, axes);
      });
}

}  // namespace

void add_reductions(Registry& ops) {
  add_reduction(ops, "ReduceSum", "The sum over the given axes, or over all.", kNumbers, 13, reduce_sum);
  add_reduction(ops, "ReduceMean", "The mean over the given axes, or over all.", kNumbers, 18, reduce_mean);
  add_reduction(ops, "ReduceMax", "The maximum over the given axes, or over all.", kAnyType, 18, reduce_max);
  add_reduction(ops, "ReduceMin", "The minimum over the given axes, or over all.", kAnyType, 18, reduce_min);
}

}  // namespace ongrad
