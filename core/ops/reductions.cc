#include "primitives/reductions.h"

#include "ops/families.h"
#include "primitives/assembly.h"
#include "primitives/scans.h"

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

/// For a reduction that passes through fractions, even on integers.
template <Reduction kReduce>
Value in_floats(Value x, const Axes& axes) {
  return is_float(x.dtype()) ? kReduce(x, axes) : cast(kReduce(cast(x, DType::kFloat64), axes), x.dtype());
}

/// The sum of narrow integers, and their count, need not fit their dtype.
Value mean(Value x, const Axes& axes) {
  const bool is_narrow = !is_float(x.dtype()) && size_of(x.dtype()) < 8;
  return cast(reduce_mean(is_narrow ? cast(x, DType::kInt64) : x, axes), x.dtype());
}

Value euclidean_norm(Value x, const Axes& axes) { return norm(x, axes, 2); }
Value log_sum(Value x, const Axes& axes) { return log(reduce_sum(x, axes)); }

void add_scan(Registry& ops, std::string_view name, std::string_view summary, int since, double identity,
              Value (*scan)(Value, int64_t)) {
  ops.add(name, summary)
      .since(since)
      .input("x", kNumbers)
      .input("axis", kIndices)
      .output("y", kNumbers)
      .attribute("exclusive", 0)
      .attribute("reverse", 0)
      .lower([=](Node& node) {
        const int64_t axis = integer_input(node, 1);
        Value x = node.flag("reverse") ? flip(node.input(0), axis) : node.input(0);
        if (node.flag("exclusive"))
          x = part(concat({with_length(part(x, axis, 0, 0), axis, 1, identity), x}, axis), axis, 0, x.dim(axis));
        return node.flag("reverse") ? flip(scan(x, axis), axis) : scan(x, axis);
      });
}

}  // namespace

void add_reductions(Registry& ops) {
  add_reduction(ops, "ReduceSum", "The sum over the given axes, or over all.", kNumbers, 13, reduce_sum);
  add_reduction(ops, "ReduceMean", "The mean over the given axes, or over all.", kNumbers, 18, mean);
  add_reduction(ops, "ReduceMax", "The maximum over the given axes, or over all.", kNumbersOrBool, 18, reduce_max);
  add_reduction(ops, "ReduceMin", "The minimum over the given axes, or over all.", kNumbersOrBool, 18, reduce_min);
  add_reduction(ops, "ReduceProd", "The product over the given axes, or over all.", kNumbers, 18, reduce_product);
  add_reduction(ops, "ReduceL1", "The sum of magnitudes.", kNumbers, 18,
                [](Value x, const Axes& axes) { return norm(x, axes, 1); });
  add_reduction(ops, "ReduceL2", "The square root of the sum of squares.", kNumbers, 18, in_floats<euclidean_norm>);
  add_reduction(ops, "ReduceSumSquare", "The sum of squares.", kNumbers, 18,
                [](Value x, const Axes& axes) { return reduce_sum(x * x, axes); });
  add_reduction(ops, "ReduceLogSum", "The logarithm of the sum.", kNumbers, 18, in_floats<log_sum>);
  add_reduction(ops, "ReduceLogSumExp", "The logarithm of the sum of exponentials.", kNumbers, 18,
                in_floats<log_sum_exp>);
  add_scan(ops, "CumSum", "Running sums along an axis.", 11, 0, cumulative_sum);
  add_scan(ops, "CumProd", "Running products along an axis.", 26, 1, cumulative_product);
  ops.add("LogCumSumExp", "The logarithm of running sums of exponentials along an axis.")
      .since(29)
      .input("X", kFloats)
      .output("Y", kFloats)
      .attribute("axis", 0)
      .lower([](Node& node) { return cumulative_log_sum_exp(node.input(0), node.integer("axis")); });
}

}  // namespace ongrad
