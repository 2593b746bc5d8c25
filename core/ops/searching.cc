// Operators that find elements by their values.
#include "primitives/searching.h"

#include "ops/families.h"
#include "primitives/assembly.h"
#include "primitives/indexing.h"
#include "primitives/reductions.h"
#include "primitives/scans.h"
#include "program/program.h"

namespace ongrad {
namespace {

void add_arg_extremum(Registry& ops, std::string_view name, std::string_view summary,
                      Value (*find)(Value, int64_t, bool)) {
  ops.add(name, summary)
      .input("data", kNumbers)
      .output("reduced", kInt64)
      .attribute("axis", 0)
      .attribute("keepdims", 1)
      .attribute("select_last_index", 0, {.since = 12})
      .lower([find](Node& node) {
        const Value positions = find(node.input(0), node.integer("axis"), node.integer("select_last_index", 0) != 0);
        return node.flag("keepdims") ? positions : squeeze(positions, {node.integer("axis")});
      });
}

Values lower_top_k(Node& node) {
  node.need_shapes();
  const Value x = node.input(0);
  const int64_t axis = node.integer("axis");
  const int64_t k = node.opset() < 10 ? node.integer("k") : integer_input(node, 1);
  require(k >= 0 && k <= x.dim(axis), "k is ", k, "; expected 0 to ", x.dim(axis));
  const Value indices = move_axis(arg_sort(move_axis(x, axis, -1), node.integer("largest", 1) != 0, k), -1, axis);
  return {take_along(x, indices, axis), indices};
}

Value lower_non_zero(Node& node) {
  const Value x = node.input(0);
  Value positions = true_positions(cast(x, DType::kBool));
  Values coordinates;
  for (int64_t axis = x.rank(); axis-- > 0; positions = positions / real(x.dim(axis)))
    coordinates.insert(coordinates.begin(), remainder(positions, real(x.dim(axis))));
  return x.rank() == 0 ? full(node.program(), {DType::kInt64, {0, positions.dim(0)}}, 0) : stack(coordinates, 0);
}

Value lower_compress(Node& node) {
  const Value x = node.find<int64_t>("axis") != nullptr ? node.input(0) : flatten(node.input(0));
  return gather(x, true_positions(node.input_of_rank(1, 1)), node.integer("axis", 0));
}

Values lower_unique(Node& node) {
  node.need_shapes();
  const Value x = node.find<int64_t>("axis") != nullptr ? node.input(0) : flatten(node.input(0));
  const Value slices = move_axis(x, node.integer("axis", 0), 0);
  const int64_t count = slices.dim(0);
  const Value rows = reshape(slices, {count, slices.extent(1, slices.rank())});
  Value order = iota(node.program(), count);
  for (int64_t column = rows.dim(1); column-- > 0;)
    order = gather(order, arg_sort(gather(entry(rows, 1, column), order, 0)), 0);

  const Value sorted = gather(rows, order, 0);
  const Value place = iota(node.program(), count);
  const Value repeats = squeeze(reduce_min(equal(sorted, gather(sorted, maximum(place - 1, 0), 0)), {1}), {1});
  const Value is_new = logical_or(equal(place, 0), logical_not(repeats));
  const Value starts = true_positions(is_new);
  Value first = gather(order, starts, 0);
  Value inverse = scatter_replace(place, order, cumulative_sum(cast(is_new, DType::kInt64), 0) - 1, 0);
  Value counts = part(with_length(starts, 0, starts.dim(0) + 1, real(count)), 0, 1, starts.dim(0)) - starts;
  if (!node.flag("sorted")) {
    const Value by_appearance = arg_sort(first);
    first = gather(first, by_appearance, 0);
    counts = gather(counts, by_appearance, 0);
    inverse = gather(arg_sort(by_appearance), inverse, 0);
  }
  return {gather(x, first, node.integer("axis", 0)), first, inverse, counts};
}

}  // namespace

void add_searching(Registry& ops) {
  add_arg_extremum(ops, "ArgMax", "The position of the maximum along an axis.", arg_max);
  add_arg_extremum(ops, "ArgMin", "The position of the minimum along an axis.", arg_min);

  ops.add("TopK", "The K largest or smallest elements along an axis, in order, and their positions.")
      .input("X", kNumbers)
      .input("K", kInt64, {.since = 10})
      .output("Values", kNumbers)
      .output("Indices", kInt64)
      .attribute("axis", -1)
      .required_attribute("k", AttributeType::kInt, {.until = 10})
      .attribute("largest", 1, {.since = 11})
      .attribute("sorted", 1, {.since = 11})
      .lower(lower_top_k);

  ops.add("NonZero", "The coordinates of the elements that are not zero, with a row for each axis.")
      .since(9)
      .input("X", kNumbersOrBool)
      .output("Y", kInt64)
      .lower(lower_non_zero);

  ops.add("Compress", "The slices along an axis, or the elements, for which the condition holds.")
      .since(9)
      .input("input", kAnyType)
      .input("condition", kBool)
      .output("output", kAnyType)
      .optional_attribute("axis", AttributeType::kInt)
      .lower(lower_compress);

  ops.add("Unique", "The distinct slices along an axis, or elements. A gradient goes to the first occurrence.")
      .since(11)
      .input("X", kNumbersOrBool)
      .output("Y", kNumbersOrBool)
      .optional_output("indices", kInt64)
      .optional_output("inverse_indices", kInt64)
      .optional_output("counts", kInt64)
      .optional_attribute("axis", AttributeType::kInt)
      .attribute("sorted", 1)
      .lower(lower_unique);
}

}  // namespace ongrad
