#include "program/fake_quantize.h"

#include <limits>

#include "program/checks.h"
#include "program/differentiate.h"
#include "program/elementwise.h"
#include "program/program.h"
#include "program/reductions.h"

namespace ongrad {
namespace {

struct ShiftedRange {
  ShiftedRange(Value min, Value max, const QuantizationGrid& grid)
      : is_empty(logical_and(equal(min, 0), equal(max, 0))) {
    const auto lowest = static_cast<double>(grid.lowest);
    const auto highest = static_cast<double>(grid.highest);
    scale = (max - min) / (highest - lowest);
    inverse = (highest - lowest) / (max - min);
    const Value exact = clamp(lowest - min / scale, lowest, highest);
    // Halves round up. Adding 0.5 first would also round up the float just below a half.
    const Value zero_point = select(less(exact - floor(exact), 0.5), floor(exact), floor(exact) + 1);
    low = (lowest - zero_point) * scale;
    high = (highest - zero_point) * scale;
  }

  Value is_empty, scale, inverse, low, high;
};

void require_valid(Value min, Value max) {
  const Value is_finite = less(max - min, std::numeric_limits<double>::infinity());
  const Value holds = logical_or(logical_and(less(min, max), is_finite), logical_and(equal(min, 0), equal(max, 0)));
  require_each(holds, min, "min", "is not below max by a finite amount");
}

struct FakeQuantize {
  QuantizationGrid grid;

  bool operator==(const FakeQuantize&) const = default;
  TensorType infer(const Values& inputs) const { return inputs[0].type(); }

  Value decompose(const Values& inputs) const {
    const ShiftedRange range(inputs[1], inputs[2], grid);
    const Value zero_level = floor(-range.low * range.inverse + 0.5);
    const Value above_low = clamp(inputs[0], range.low, range.high) - range.low;
    const Value level =
        grid.divides ? above_low / range.scale - zero_level : exact_multiply_add(above_low, range.inverse, -zero_level);
    return select(range.is_empty, 0, floor(level + 0.5) * range.scale);
  }

  void vjp(Backward& backward) const {
    const Values each =
        fake_quantize_gradients(backward.gradient(), backward.input(0), backward.input(1), backward.input(2), grid);
    for (size_t i = 0; i < each.size(); ++i) backward.add(i, each[i]);
  }
};

}  // namespace

Value fake_quantize(Value x, Value min, Value max, const QuantizationGrid& grid) {
  require_valid(min, max);
  return emit(FakeQuantize{grid}, {x, min, max});
}

Values fake_quantize_gradients(Value dy, Value x, Value min, Value max, const QuantizationGrid& grid) {
  require_valid(min, max);
  // An empty range has NaN for bounds, so nothing is below or above it. Selecting keeps an infinite dy out of the sums.
  const ShiftedRange range(min, max, grid);
  const Value inside = select(less_equal(range.low, x), select(less_equal(x, range.high), dy, 0), 0);
  return {select(range.is_empty, dy, inside), sum_to(select(less(x, range.low), dy, 0), min.shape()),
          sum_to(select(less(range.high, x), dy, 0), max.shape())};
}

}  // namespace ongrad
