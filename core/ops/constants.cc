// Operators whose results come from attributes and shapes.
#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "base/strings.h"
#include "ops/families.h"
#include "primitives/indexing.h"
#include "program/program.h"

namespace ongrad {
namespace {

Value lower_constant(Node& node) {
  const Attributes& attributes = node.operation().attributes;
  require(attributes.size() == 1, "it has ", attributes.size(), " values; expected one");
  if (const auto* text = node.find<std::string>("value_string"))
    return node.program().constant(tensor_of_strings({}, {*text}));
  if (const auto* list = node.find<Strings>("value_strings"))
    return node.program().constant(tensor_of_strings({std::ssize(*list)}, *list));
  return node.program().constant(numbers_of(attributes.front().value));
}

Value lower_constant_of_shape(Node& node) {
  const Shape shape = node.sizes("input");
  const auto* value = node.find<Tensor>("value");
  if (value == nullptr) return full(node.program(), {DType::kFloat32, shape}, 0);
  return broadcast_to(reshape(node.program().constant(*value), {}), shape);
}

Value lower_shape(Node& node) {
  const Value x = node.input(0);
  const auto bound = [&](std::string_view name, int64_t fallback) {
    const auto* given = node.find<int64_t>(name);
    return given != nullptr ? std::clamp<int64_t>(*given < 0 ? *given + x.rank() : *given, 0, x.rank()) : fallback;
  };
  Shape dims;
  for (const int64_t axis : axis_range(bound("start", 0), bound("end", x.rank()))) dims.push_back(x.shape()[axis]);
  if (!is_known(dims)) return node.program().parameter({DType::kInt64, {std::ssize(dims)}});  // Only a run will tell.
  return node.program().constant(Tensor::of_ints(dims));
}

/// From the start to the limit. Integers past 2^53, such as times in nanoseconds, must be subtracted before they round.
double range_distance(const Node& node) {
  if (node.input(0).dtype() != DType::kInt64) return number_input(node, 1) - number_input(node, 0);
  const int64_t start = integer_input(node, 0);
  const int64_t limit = integer_input(node, 1);
  return (start < 0) == (limit < 0) ? real(limit - start) : real(limit) - real(start);
}

Value lower_range(Node& node) {
  const double count = std::ceil(range_distance(node) / number_input(node, 2));
  require(count <= real(kMaxElements) && number_input(node, 2) != 0,
          "the range has no end, or more than 2^48 elements");
  const Value positions = iota(node.program(), static_cast<int64_t>(std::max(count, 0.0)));
  return scalar_input(node, 0) + cast(positions, node.input(0).dtype()) * scalar_input(node, 2);
}

Value lower_eye_like(Node& node) {
  const Value x = node.input_of_rank(0, 2);
  const Value diagonals = iota(node.program(), x.dim(1)) - iota_along(node.program(), x.dim(0), 0, 2);
  return cast(equal(diagonals, node.program().constant(Tensor::of_ints({node.integer("k")}))),
              computing_dtype(node.output_dtype()));
}

}  // namespace

void add_constants(Registry& ops) {
  ops.add("Constant", "A fixed tensor, from exactly one of the attributes.")
      .output("output", kAnyType)
      .optional_attribute("value", AttributeType::kTensor)
      .optional_attribute("value_float", AttributeType::kFloat, {.since = 12})
      .optional_attribute("value_floats", AttributeType::kFloats, {.since = 12})
      .optional_attribute("value_int", AttributeType::kInt, {.since = 12})
      .optional_attribute("value_ints", AttributeType::kInts, {.since = 12})
      .optional_attribute("value_string", AttributeType::kString, {.since = 12})
      .optional_attribute("value_strings", AttributeType::kStrings, {.since = 12})
      .lower(lower_constant);

  ops.add("ConstantOfShape", "A tensor of the given shape, filled with one value (float32 0 by default).")
      .since(9)
      .input("input", kInt64)
      .output("output", kAnyType)
      .optional_attribute("value", AttributeType::kTensor)
      .declare([](const Operation& node) {
        const auto* value = find_attribute<Tensor>(node.attributes, "value");
        return std::vector<DeclaredType>{
            {value != nullptr ? value->dtype() : DType::kFloat32, shape_listed_by(node.inputs[0])}};
      })
      .lower(lower_constant_of_shape);

  ops.add("Range", "start, start + delta... up to but not including limit.")
      .since(11)
      .input("start", kNumbers, {.use = Use::kFixture})
      .input("limit", kNumbers, {.use = Use::kSetting})
      .input("delta", kNumbers, {.use = Use::kFixture})
      .output("output", kNumbers)
      .attribute("stash_type", 1, {.since = 27})
      .declare([](const Operation& node) {
        return std::vector<DeclaredType>{{node.inputs[0].type().dtype, Shape{kUnknownDim}}};
      })
      .lower(lower_range);

  ops.add("EyeLike", "A matrix of the input's shape, with ones on diagonal k.")
      .since(9)
      .input("input", kNumbersOrBool, {.use = Use::kSetting})
      .output("output", kNumbersOrBool)
      .optional_attribute("dtype", AttributeType::kInt)
      .attribute("k", 0)
      .dtype_attribute("dtype")
      .lower(lower_eye_like);

  ops.add("Shape", "The dimensions of the data, from axis `start` up to `end`.")
      .input("data", kAnyOrSubByte, {.use = Use::kSetting})
      .output("shape", kInt64)
      .attribute("start", 0, {.since = 15})
      .optional_attribute("end", AttributeType::kInt, {.since = 15})
      .lower(lower_shape);

  ops.add("Size", "The number of elements.")
      .input("data", kAnyType, {.use = Use::kSetting})
      .output("size", kInt64)
      .lower([](Node& node) {
        return node.program().scalar(DType::kInt64, static_cast<double>(known(element_count(node.input(0).shape()))));
      });
}

}  // namespace ongrad
