// The operators of a model that is prepared for quantization. Saved files hold them, so their meaning is fixed.
#include "ops/families.h"
#include "primitives/fake_quantize.h"
#include "primitives/narrowing.h"
#include "primitives/reductions.h"
#include "program/program.h"

namespace ongrad {
namespace {

constexpr double kMostStretch = 16;
/// The product of two scales, which is that of a bias, is then a normal float.
constexpr double kLeastScale = 0x1p-60, kMostScale = 0x1p60;
/// Half of an int32 is left for the products that are added to a bias.
constexpr double kMostBiasLevel = 0x1p30;

QuantizationGrid levels_in(const Node& node) {
  const QuantizationGrid grid{node.integer("lowest"), node.integer("highest")};
  require(grid.lowest < grid.highest, "lowest is ", grid.lowest, "; expected it below highest, ", grid.highest);
  return grid;
}

Value lower_fake_quantize(Node& node) {
  const Value x = node.input(0);
  const Value scale = node.input(1);
  const Value zero_point = node.input(2) ? cast(node.input(2), x.dtype()) : node.program().scalar(x.dtype(), 0);
  QuantizationGrid grid = levels_in(node);
  if (element_count(scale.shape()) != 1) {
    grid.axis = normalize_axis(node.integer("axis"), x.rank());
    node.input_of_shape(1, {x.dim(*grid.axis)});
  }
  require(element_count(zero_point.shape()) == 1 || zero_point.shape() == scale.shape(), "input zero_point is ",
          zero_point.type(), "; expected the shape of scale, ", scale.shape());
  return fake_quantize(x, scale, zero_point, grid);
}

/// Each end moves by its own factor, so neither crosses zero. With factors of 1, it gives its inputs exactly.
Values with_both_ends_moved(const Node& node, Value factors) {
  const QuantizationGrid grid = levels_in(node);
  const Value scale = scalar_input(node, 1);
  const Value zero_point = scalar_input(node, 2);
  Value below = (zero_point - real(grid.lowest)) * entry(factors, 0, 0);
  Value above = (real(grid.highest) - zero_point) * entry(factors, 0, 1);
  if (const auto* min = node.find<float>("min")) below = minimum(below, -*min / scale);
  if (const auto* max = node.find<float>("max")) above = minimum(above, *max / scale);
  const Value growth = (below + above) / real(grid.highest - grid.lowest);
  const Value steps = below / growth;
  return {scale * growth, with_gradient_of(round(steps), steps) + real(grid.lowest)};
}

/// The inputs from the fourth on are pairs of a bias and the scale of its layer's input.
Value wide_enough_for_biases(const Node& node, Value scale) {
  require(node.inputs().size() % 2 == 1, "input biases has a bias with no scale");
  for (size_t i = 3; i < node.inputs().size(); i += 2) {
    const Value least = stop_gradient(abs(node.input(i)) / (scalar_input(node, i + 1) * kMostBiasLevel));
    scale = maximum(scale, element_count(scale.shape()) == 1 ? reshape(reduce_max(flatten(least), {0}), {}) : least);
  }
  return scale;
}

Values lower_learned_grid(Node& node) {
  const Value factors = exp(clamp(node.input(0), -kMostStretch, kMostStretch));
  const bool has_two_ends = node.input(1).rank() == 0;
  node.input_of_shape(0, has_two_ends ? Shape{2} : node.input(1).shape());
  const Values moved =
      has_two_ends ? with_both_ends_moved(node, factors) : Values{node.input(1) * factors, node.input(2)};
  return {clamp(wide_enough_for_biases(node, moved[0]), kLeastScale, kMostScale), moved[1]};
}

Value lower_round_blocks(Node& node) {
  const int64_t bits = node.integer("bits");
  require(bits >= 2 && bits <= 8, "bits is ", bits, "; expected 2 to 8");
  const Value x = move_axis(node.input(0), node.integer("axis"), -1);
  const auto [levels, scales] = block_levels(x, bits, count_attribute(node, "block_size"));
  const Value rows = part(reshape(levels * scales, {levels.dim(0), levels.extent(1, 3)}), 1, 0, x.dim(-1));
  return with_gradient_of(move_axis(reshape(rows, x.shape()), -1, node.integer("axis")), node.input(0));
}

SchemaBuilder& with_levels(SchemaBuilder&& schema) {
  return schema.only_in_files()
      .required_attribute("lowest", AttributeType::kInt)
      .required_attribute("highest", AttributeType::kInt);
}

}  // namespace

void add_learned_quantization(Registry& ops) {
  with_levels(ops.add("FakeQuantize", "QuantizeLinear and then DequantizeLinear, over any levels.", kOwnDomain))
      .input("x", kFloat32)
      .input("scale", kFloat32, {.use = Use::kFixture})
      .optional_input("zero_point", {"T", kFloat32.allowed | kIntegers.allowed | kSubBytes.allowed},
                      {.use = Use::kFixture})
      .output("y", kFloat32)
      .attribute("axis", 1)
      .attribute("stored_as", static_cast<int>(DType::kUInt8))
      .lower(lower_fake_quantize);

  with_levels(ops.add("LearnedGrid", "A scale and a zero point whose range is stretched by exp(stretch).", kOwnDomain))
      .input("stretch", kFloat32, {.use = Use::kParameter})
      .input("first_scale", kFloat32, {.use = Use::kSetting})
      .input("first_zero_point", kFloat32, {.use = Use::kSetting})
      .optional_variadic_input("biases", kFloat32)
      .output("scale", kFloat32)
      .output("zero_point", kFloat32)
      .optional_attribute("min", AttributeType::kFloat)
      .optional_attribute("max", AttributeType::kFloat)
      .lower(lower_learned_grid);

  ops.add("RoundBlocks", "Rounds weights as MatMulNBits holds them, with a scale from each block's largest.",
          kOwnDomain)
      .input("x", kFloat32, {.use = Use::kParameter})
      .output("y", kFloat32)
      .required_attribute("axis", AttributeType::kInt)
      .required_attribute("bits", AttributeType::kInt)
      .required_attribute("block_size", AttributeType::kInt)
      .only_in_files()
      .lower(lower_round_blocks);
}

}  // namespace ongrad
