// Operators that keep the elements and change their arrangement.
#include <algorithm>

#include "base/broadcast.h"
#include "ops/families.h"

namespace ongrad {
namespace {

Value lower_reshape(Node& node) {
  const Value x = node.input(0);
  const Ints requested = node.ints("shape", {});
  const bool zero_copies = node.opset() < 14 || !node.flag("allowzero");
  Shape shape = requested;
  for (int64_t axis = 0; axis < std::ssize(shape); ++axis) {
    if (shape[axis] == 0 && zero_copies) shape[axis] = x.shape()[normalize_axis(axis, x.rank())];
  }
  require(std::ranges::count(requested, -1) <= 1, "the shape ", requested, " has more than one -1");
  if (const auto open = std::ranges::find(requested, -1); open != requested.end()) {
    int64_t& inferred = shape[open - requested.begin()];
    inferred = 1;
    const int64_t others = element_count(shape);
    const int64_t total = element_count(x.shape());
    const bool is_computable = others != kUnknownDim && total != kUnknownDim;
    require(!is_computable || (others > 0 && total % others == 0), "cannot reshape ", x.shape(), " to ", requested);
    inferred = is_computable ? total / others : kUnknownDim;
  }
  return reshape(x, shape);
}

Value lower_flatten(Node& node) {
  const Value x = node.input(0);
  const int64_t axis = node.integer("axis") == x.rank() ? x.rank() : normalize_axis(node.integer("axis"), x.rank());
  return reshape(x, {x.extent(0, axis), x.extent(axis, x.rank())});
}

Value lower_squeeze(Node& node) {
  const Value x = node.input(0);
  if (const Axes axes = node.ints("axes", {}); !axes.empty()) return squeeze(x, axes);
  Axes ones = axis_range(0, x.rank());
  std::erase_if(ones, [&](int64_t axis) { return x.dim(axis) != 1; });
  return squeeze(x, ones);
}

std::vector<DeclaredType> declare_expand(const Operation& node) {
  const DeclaredType& data = node.inputs[0].type();
  const std::optional<Shape> sizes = shape_listed_by(node.inputs[1]);
  if (!data.shape || !sizes) return {{data.dtype, std::nullopt}};
  return {{data.dtype, Shape(std::max(data.shape->size(), sizes->size()), kUnknownDim)}};
}

Value lower_transpose(Node& node) {
  Axes reversed = axis_range(0, node.input(0).rank());
  std::ranges::reverse(reversed);
  return transpose(node.input(0), node.ints("perm", reversed));
}

}  // namespace

void add_reshaping(Registry& ops) {
  ops.add("Identity", "The input, unchanged.")
      .input("input", kAnyValue.named("V"))
      .output("output", kAnyValue.named("V"))
      .lower([](Node& node) { return node.given()[0]; });

  ops.add("Reshape", "The data in another shape. -1 is inferred, and 0 keeps a dimension unless allowzero is set.")
      .input("data", kAnyOrSubByte)
      .input("shape", kInt64, {.since = 5})
      .output("reshaped", kAnyOrSubByte)
      .required_attribute("shape", AttributeType::kInts, {.until = 5})
      .attribute("allowzero", 0, {.since = 14})
      .declare([](const Operation& node) {
        return std::vector<DeclaredType>{{node.inputs[0].type().dtype, shape_listed_by(node.inputs[1])}};
      })
      .lower(lower_reshape);

  ops.add("Flatten", "A matrix whose rows are the axes before `axis`, and whose columns are the rest.")
      .input("input", kAnyOrSubByte)
      .output("output", kAnyOrSubByte)
      .attribute("axis", 1)
      .lower(lower_flatten);

  ops.add("Squeeze", "Removes the given axes of size 1, or all of them.")
      .input("data", kAnyOrSubByte)
      .optional_input("axes", kInt64, {.since = 13})
      .output("squeezed", kAnyOrSubByte)
      .optional_attribute("axes", AttributeType::kInts, {.until = 13})
      .lower(lower_squeeze);

  ops.add("Unsqueeze", "Inserts axes of size 1 at the given positions of the result.")
      .input("data", kAnyOrSubByte)
      .input("axes", kInt64, {.since = 13})
      .output("expanded", kAnyOrSubByte)
      .required_attribute("axes", AttributeType::kInts, {.until = 13})
      .lower([](Node& node) { return unsqueeze(node.input(0), node.ints("axes", {})); });

  ops.add("Transpose", "Puts the axes in the order `perm`, or reverses them.")
      .input("data", kAnyOrSubByte)
      .output("transposed", kAnyOrSubByte)
      .optional_attribute("perm", AttributeType::kInts)
      .lower(lower_transpose);

  ops.add("Expand", "Broadcasts the input against a shape.")
      .since(8)
      .input("input", kAnyType)
      .input("shape", kInt64)
      .output("output", kAnyType)
      .declare(declare_expand)
      .lower([](Node& node) {
        return broadcast_to(node.input(0), broadcast_shapes(node.input(0).shape(), node.sizes("shape")));
      });
}

}  // namespace ongrad
