#include "primitives/fake_quantize.h"

#include "primitives/assembly.h"
#include "primitives/differentiate.h"
#include "primitives/elementwise.h"
#include "primitives/narrowing.h"
#include "primitives/reductions.h"
#include "primitives/views.h"
#include "program/program.h"

namespace ongrad {
namespace {

/// x, with the parameters shaped to broadcast against it.
struct Operands {
  Operands(const Values& inputs, const QuantizationGrid& grid)
      : x(inputs[0]),
        scale(spread(inputs[1], grid)),
        zero(spread(inputs[2], grid)),
        low(static_cast<double>(grid.lowest) - zero),
        high(static_cast<double>(grid.highest) - zero) {}

  Value spread(Value parameter, const QuantizationGrid& grid) const {
    if (!grid.axis || element_count(parameter.shape()) == 1) return reshape(parameter, {});
    return unsqueeze(flatten(parameter), axis_range(1, x.rank() - *grid.axis));
  }

  /// Counted from the zero point.
  Value saturated(Value level) const { return select(less(level, low), low, select(less(high, level), high, level)); }

  Value x, scale, zero, low, high;
};

/// From x, the scale, the zero point and perhaps the inverse.
Value formula(const Values& inputs, const QuantizationGrid& grid) {
  const Operands in(inputs, grid);
  if (grid.rule == RoundingRule::kTiesToEven) {
    const Value exact = stop_gradient(in.x / in.scale);
    const Value level = in.saturated(round(exact));
    const Value is_inside = equal(level, round(exact));
    const Value miss = stop_gradient(select(is_inside, level - exact, 0));
    return with_gradient_of(level * in.scale, select(is_inside, in.x + miss * in.scale, level * in.scale));
  }
  const Value inverse = in.spread(inputs[3], grid);
  const Value low = in.low * in.scale;
  const Value zero_level = floor(-low * inverse + 0.5);
  const Value above_low = clamp(in.x, low, in.high * in.scale) - low;
  const Value exact = grid.rule == RoundingRule::kTiesUp ? above_low / in.scale - zero_level
                                                         : exact_multiply_add(above_low, inverse, -zero_level);
  return with_gradient_of(floor(exact + 0.5), exact) * in.scale;
}

}  // namespace

TensorTypes FakeQuantizeGradient::infer(const Values& inputs) const {
  return {inputs[1].type(), inputs[2].type(), inputs[3].type()};
}

Values FakeQuantizeGradient::decompose(const Values& inputs) const {
  const Values sources{watch(inputs[1]), watch(inputs[2]), watch(inputs[3])};
  return gradients({formula(sources, grid)}, {inputs[0]}, sources);
}

TensorType FakeQuantize::infer(const Values& inputs) const { return inputs[0].type(); }

Value FakeQuantize::decompose(const Values& inputs) const { return formula(inputs, grid); }

void FakeQuantize::vjp(Backward& backward) const {
  const Values& in = backward.inputs();
  const Values each = emit_all(FakeQuantizeGradient{grid}, {backward.gradient(), in[0], in[1], in[2]});
  for (size_t i = 0; i < each.size(); ++i) backward.add(i, each[i]);
}

Value fake_quantize(Value x, Value scale, Value zero_point, const QuantizationGrid& grid, Value inverse) {
  if (grid.rule != RoundingRule::kTiesToEven || !has_kernel(FakeQuantize{grid}, {x, scale, zero_point}))
    return formula({x, scale, zero_point, inverse}, grid);
  // With the rank of x, the parameters and their gradients can take its order of axes.
  const Operands in({x, scale, zero_point}, grid);
  Shape shape(x.rank() - in.scale.rank(), 1);
  shape.insert(shape.end(), in.scale.shape().begin(), in.scale.shape().end());
  return emit(FakeQuantize{grid}, {x, reshape(in.scale, shape), broadcast_to(in.zero, shape)});
}

BlockLevels block_levels(Value weights, int64_t bits, int64_t block) {
  const int64_t blocks = ceil_div(weights.dim(-1), block);
  const Value x =
      reshape(with_length(weights, -1, blocks * block), {weights.extent(0, weights.rank() - 1), blocks, block});
  const Value least = reduce_min(x, {2});
  const Value most = reduce_max(x, {2});
  const auto half = static_cast<double>(1 << (bits - 1));
  const Value scales = select(less(-least, most), most, least) / -half;
  return {clamp(round(x / select(equal(scales, 0), 1, scales)), -half, half - 1), scales};
}

Value levels_of(Value x, Value scale, Value zero_point, const QuantizationGrid& grid) {
  const Operands in({x, scale, zero_point}, grid);
  return in.saturated(round(x / in.scale)) + in.zero;
}

Value dequantized(Value levels, Value scale, Value zero_point, const QuantizationGrid& grid) {
  const Operands in({levels, scale, zero_point}, grid);
  return (levels - in.zero) * in.scale;
}

}  // namespace ongrad
