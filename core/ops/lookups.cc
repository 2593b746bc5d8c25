// Gathers and scatters. Most become a lookup of rows by their flat position.
#include "ops/families.h"
#include "primitives/indexing.h"
#include "program/program.h"

namespace ongrad {
namespace {

Combine reduction_of(const Node& node) {
  if (node.find<std::string>("reduction") == nullptr) return Combine::kReplace;
  return static_cast<Combine>(node.choice("reduction"));
}

/// Each element counts once beside its updates. Integers round down.
Value scatter_mean(Value x, Value positions, Value updates) {
  const DType dtype = is_float(x.dtype()) ? x.dtype() : DType::kInt64;
  const auto ones = [&](Value like) { return full(x.program(), {dtype, like.shape()}, 1); };
  const Value sums = scatter_add(cast(x, dtype), positions, cast(updates, dtype), 0);
  const Value counts = scatter_add(ones(x), positions, ones(updates), 0);
  return cast((is_float(dtype) ? sums : sums - modulo(sums, counts)) / counts, x.dtype());
}

Value lower_scatter_elements(Node& node) {
  node.need_shapes();
  const Value x = node.input(0);
  const Value updates = node.input_of_shape(2, node.input(1).shape());
  if (node.opset() < 29 || node.get<std::string>("reduction") != "mean")
    return scatter_along(x, node.input(1), updates, node.integer("axis"), reduction_of(node));
  return reshape(scatter_mean(flatten(x), flat_positions(x.shape(), node.input(1), node.integer("axis")), updates),
                 x.shape());
}

/// The data as a table, and the row of it that each tuple of indices names.
struct Rows {
  Value table, positions;
};

Rows rows_of(const Node& node, int64_t batch_axes) {
  node.need_shapes();
  const Value x = node.input(0);
  const Value indices = node.input(1);
  require(batch_axes >= 0 && batch_axes < indices.rank() && batch_axes + indices.dim(-1) <= x.rank() &&
              std::equal(x.shape().begin(), x.shape().begin() + batch_axes, indices.shape().begin()),
          "the indices are ", indices.type(), ", which does not suit the data ", x.type());
  const int64_t depth = batch_axes + indices.dim(-1);
  Value positions = full(node.program(), {DType::kInt64, {indices.shape().begin(), indices.shape().end() - 1}}, 0);
  for (int64_t axis = 0; axis < depth; ++axis) {
    positions = positions * real(x.dim(axis)) +
                (axis < batch_axes ? iota_along(node.program(), x.dim(axis), axis, positions.rank())
                                   : checked_indices(entry(indices, -1, axis - batch_axes), x.dim(axis)));
  }
  Shape shape(x.shape().begin() + depth, x.shape().end());
  shape.insert(shape.begin(), x.extent(0, depth));
  return {reshape(x, shape), positions};
}

Value lower_tensor_scatter(Node& node) {
  node.need_shapes();
  const Value cache = node.input(0);
  const int64_t axis = normalize_axis(node.integer("axis"), cache.rank());
  require(axis > 0, "axis is the batch's");
  Shape expected = cache.shape();
  expected[axis] = kUnknownDim;
  const Value update = node.input_of_shape(1, expected);
  Value steps = iota_along(node.program(), update.dim(axis), axis, axis + 1);
  if (node.input(2)) steps = steps + unsqueeze(node.input_of_shape(2, {cache.dim(0)}), axis_range(1, axis + 1));
  if (node.choice("mode") == 1) steps = modulo(steps, real(cache.dim(axis)));
  const auto leading = [&](Value x) { return Shape(x.shape().begin(), x.shape().begin() + axis + 1); };
  const auto rows = [&](Value x) { return reshape(x, {x.extent(0, axis + 1), x.extent(axis + 1, x.rank())}); };
  const Value positions = flat_positions(leading(cache), broadcast_to(steps, leading(update)), axis);
  return reshape(scatter_replace(rows(cache), flatten(positions), rows(update), 0), cache.shape());
}

Value lower_one_hot(Node& node) {
  const int64_t depth = integer_input(node, 1);
  require(depth > 0, "depth is ", depth, "; expected 1 or more");
  const Value indices = unsqueeze(cast(node.input(0), DType::kInt64), {node.integer("axis")});
  const Value wrapped = node.opset() < 11 ? indices : select(less(indices, 0), indices + real(depth), indices);
  const Value values = node.input_of_shape(2, {2});
  return select(equal(wrapped, iota_along(node.program(), depth, node.integer("axis"), indices.rank())),
                entry(values, 0, 1), entry(values, 0, 0));
}

SchemaBuilder add_lookup(Registry& ops, std::string_view name, std::string_view summary, TypeRule indices) {
  return ops.add(name, summary).input("data", kAnyType).input("indices", indices).output("output", kAnyType);
}

}  // namespace

void add_lookups(Registry& ops) {
  add_lookup(ops, "Gather", "The entries of the data at the given indices along an axis.", kIndices)
      .attribute("axis", 0)
      .lower([](Node& node) { return gather(node.input(0), node.input(1), node.integer("axis")); });
  add_lookup(ops, "GatherElements", "For each index, the element that it names along an axis.", kIndices)
      .since(11)
      .attribute("axis", 0)
      .lower([](Node& node) { return take_along(node.input(0), node.input(1), node.integer("axis")); });
  add_lookup(ops, "GatherND", "The slices of the data that tuples of indices name.", kIndices)
      .since(11)
      .attribute("batch_dims", 0, {.since = 12})
      .lower([](Node& node) {
        const auto [table, positions] = rows_of(node, node.integer("batch_dims", 0));
        return gather(table, positions, 0);
      });

  add_lookup(ops, "Scatter", "The former name of ScatterElements.", kIndices)
      .since(9)
      .until(11)
      .input("updates", kAnyType)
      .attribute("axis", 0)
      .lower(lower_scatter_elements);
  add_lookup(ops, "ScatterElements", "Puts each update at its index along an axis, or combines it with what is there.",
             kIndices)
      .since(11)
      .input("updates", kAnyType)
      .attribute("axis", 0)
      .attribute("reduction", "none", {.since = 16, .until = 29})
      .one_of({"none", "add", "mul", "max", "min"})
      .attribute("reduction", "none", {.since = 29})
      .one_of({"none", "add", "mul", "max", "min", "mean"})
      .lower(lower_scatter_elements);
  add_lookup(ops, "ScatterND", "Puts updates in the slices that tuples of indices name, or combines them with those.",
             kIndices)
      .since(11)
      .input("updates", kAnyType)
      .attribute("reduction", "none", {.since = 16})
      .one_of({"none", "add", "mul", "max", "min"})
      .lower([](Node& node) {
        const auto [table, positions] = rows_of(node, 0);
        return reshape(scatter(table, positions, node.input(2), 0, reduction_of(node)), node.input(0).shape());
      });

  ops.add("TensorScatter", "Writes steps into a cache, from each row's own position on.")
      .since(24)
      .input("past_cache", kAnyType)
      .input("update", kAnyType)
      .optional_input("write_indices", kInt64)
      .output("present_cache", kAnyType)
      .attribute("axis", -2)
      .attribute("mode", "linear")
      .one_of({"linear", "circular"})
      .lower(lower_tensor_scatter);

  ops.add("OneHot", "values[1] at each index along a new axis of size depth, and values[0] elsewhere.")
      .since(9)
      .input("indices", kNumbers.named("T1"), {.use = Use::kSetting})
      .input("depth", kNumbers.named("T2"), {.use = Use::kSetting})
      .input("values", kAnyType, {.use = Use::kFixture})
      .output("output", kAnyType)
      .attribute("axis", -1)
      .lower(lower_one_hot);
}

}  // namespace ongrad
