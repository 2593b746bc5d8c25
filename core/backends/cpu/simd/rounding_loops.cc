#include "backends/cpu/elementwise/rounding.h"
#include "backends/cpu/simd/vector.h"

HWY_BEFORE_NAMESPACE();
namespace ongrad::simd::ONGRAD_TARGET {
namespace {

/// The bounds count from the zero point.
struct Grid {
  Vector scale, low, high;

  /// NaN stays NaN.
  HWY_INLINE Vector saturated(Vector level) const {
    return hn::IfThenElse(hn::Lt(level, low), low, hn::IfThenElse(hn::Gt(level, high), high, level));
  }
};

/// Calls `body(first, access, grid)` for each vector of the run.
template <bool kVaries, class Body>
HWY_INLINE void for_each_grid(const RoundingRun& run, const Body& body) {
  const Vector lowest = splat(run.lowest);
  const Vector highest = splat(run.highest);
  const Grid shared{splat(*run.scale), splat(run.lowest - *run.zero), splat(run.highest - *run.zero)};
  for_each_vector(run.count, [&](int64_t i, auto access) ONGRAD_INLINE_LAMBDA {
    if constexpr (kVaries) {
      const Vector zero_point = access.load(run.zero + i);
      body(i, access, Grid{access.load(run.scale + i), hn::Sub(lowest, zero_point), hn::Sub(highest, zero_point)});
    } else {
      body(i, access, shared);
    }
  });
}

template <bool kVaries>
void forward(const RoundingRun& given) {
  const RoundingRun run = given;  // No store can change a copy, so it stays in registers.
  for_each_grid<kVaries>(run, [&](int64_t i, auto access, const Grid& grid) ONGRAD_INLINE_LAMBDA {
    const Vector level = grid.saturated(hn::Round(hn::Div(access.load(run.x + i), grid.scale)));
    access.store(hn::Mul(level, grid.scale), run.result + i);
  });
}

template <bool kVaries>
void gradient(const RoundingRun& given) {
  const RoundingRun run = given;
  Vector scale_sum = zero();
  Vector zero_sum = zero();
  for_each_grid<kVaries>(run, [&](int64_t i, auto access, const Grid& grid) ONGRAD_INLINE_LAMBDA {
    const Vector dy = access.load(run.dy + i);
    const Vector exact = hn::Div(access.load(run.x + i), grid.scale);
    const Vector rounded = hn::Round(exact);
    const Vector level = grid.saturated(rounded);
    const Mask is_inside = hn::Eq(level, rounded);
    access.store(hn::IfThenElseZero(is_inside, dy), run.result + i);
    if constexpr (kVaries) {
      scale_sum = access.load(run.scale_sums + i);
      zero_sum = access.load(run.zero_sums + i);
    }
    scale_sum = hn::MulAdd(dy, hn::Sub(level, hn::IfThenElseZero(is_inside, exact)), scale_sum);
    zero_sum = hn::NegMulAdd(hn::IfThenZeroElse(is_inside, dy), grid.scale, zero_sum);
    if constexpr (kVaries) {
      access.store(scale_sum, run.scale_sums + i);
      access.store(zero_sum, run.zero_sums + i);
    }
  });
  if constexpr (!kVaries) {
    *run.scale_sums += hn::GetLane(hn::SumOfLanes(Floats(), scale_sum));
    *run.zero_sums += hn::GetLane(hn::SumOfLanes(Floats(), zero_sum));
  }
}

}  // namespace

RoundingLoops rounding_loops(bool varies) {
  return varies ? RoundingLoops{forward<true>, gradient<true>} : RoundingLoops{forward<false>, gradient<false>};
}

}  // namespace ongrad::simd::ONGRAD_TARGET
HWY_AFTER_NAMESPACE();
