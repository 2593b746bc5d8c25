#include "program/fake_quantize.h"

#include "kernels/isa.h"
#include "kernels/rounding.h"
#include "program/differentiate.h"
#include "program/elementwise.h"
#include "program/narrowing.h"
#include "program/program.h"
#include "program/views.h"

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
    return unsqueeze(parameter, axis_range(1, x.rank() - *grid.axis));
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

Rounding rounding_of(const Layout& x, const Layout& scale, const QuantizationGrid& grid) {
  return {x, scale.count() > 1 ? grid.axis : std::nullopt, static_cast<float>(grid.lowest),
          static_cast<float>(grid.highest)};
}

/// From dy and the inputs of FakeQuantize, the gradients of those.
struct FakeQuantizeGradient {
  QuantizationGrid grid;

  TensorTypes infer(const Values& inputs) const { return {inputs[1].type(), inputs[2].type(), inputs[3].type()}; }
  bool accepts(size_t index, const Layout& input) const { return index == 0 || input.is_dense(); }
  Axes output_order(const Layouts& inputs) const { return inputs[1].axis_order(); }
  Kernel kernel(const Layouts& inputs, const Layouts&) const {
    return rounding_gradient_kernel(rounding_of(inputs[1], inputs[2], grid), inputs[0]);
  }
  void vjp(Backward& backward) const {
    backward.add_through([&](const Values& in) {
      const Values sources{watch(in[1]), watch(in[2]), watch(in[3])};
      return gradients({formula(sources, grid)}, {in[0]}, sources);
    });
  }
};

/// The formula as one kernel, where ties go to even.
struct FakeQuantize {
  QuantizationGrid grid;

  bool operator==(const FakeQuantize&) const = default;
  TensorType infer(const Values& inputs) const { return inputs[0].type(); }
  bool accepts(size_t, const Layout& input) const { return input.is_dense(); }
  Axes output_order(const Layouts& inputs) const { return inputs[0].axis_order(); }
  Kernel kernel(const Layouts& inputs, const Layouts&) const {
    return rounding_kernel(rounding_of(inputs[0], inputs[1], grid));
  }
  void vjp(Backward& backward) const {
    const Values& in = backward.inputs();
    const Values each = emit_all(FakeQuantizeGradient{grid}, {backward.gradient(), in[0], in[1], in[2]});
    for (size_t i = 0; i < each.size(); ++i) backward.add(i, each[i]);
  }
};

}  // namespace

Value fake_quantize(Value x, Value scale, Value zero_point, const QuantizationGrid& grid, Value inverse) {
  if (grid.rule != RoundingRule::kTiesToEven || !is_tuned(x.dtype()) || element_count(x.shape()) <= 0)
    return formula({x, scale, zero_point, inverse}, grid);
  // With the rank of x, the parameters and their gradients can take its order of axes.
  const Operands in({x, scale, zero_point}, grid);
  Shape shape(x.rank() - in.scale.rank(), 1);
  shape.insert(shape.end(), in.scale.shape().begin(), in.scale.shape().end());
  return emit(FakeQuantize{grid}, {x, reshape(in.scale, shape), broadcast_to(in.zero, shape)});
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
