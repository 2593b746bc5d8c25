// Fake quantization of float32, with ties to even: y = (clamp(round(x / scale) + zero, lowest, highest) - zero) *
// scale.
#pragma once

#include <optional>

#include "backends/cpu/kernel.h"
#include "base/layout.h"

namespace ongrad {

struct Rounding {
  Layout x;                     // dense, in any order, which the results share
  std::optional<int64_t> axis;  // along which the scale and the zero point vary
  float lowest, highest;
};

/// Operands: x, scale, zero, y.
Kernel rounding_kernel(const Rounding& rounding);
/// Operands: dy, x, scale, zero; then the gradients of x, scale and zero, taken straight through the rounding.
Kernel rounding_gradient_kernel(const Rounding& rounding, const Layout& dy);

/// Consecutive elements. The gradient adds to the two sums, which are laid out as the scale is.
struct RoundingRun {
  int64_t count;
  float lowest, highest;
  const float *x, *scale, *zero;
  float* result;
  const float* dy = nullptr;
  float *scale_sums = nullptr, *zero_sums = nullptr;
};

struct RoundingLoops {
  void (*forward)(const RoundingRun&);
  void (*gradient)(const RoundingRun&);
};

namespace simd {
/// `varies`: whether each element of a run has its own scale and zero point.
RoundingLoops rounding_loops(bool varies);
}  // namespace simd

}  // namespace ongrad
