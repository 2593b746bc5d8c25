// Each is within 4 units in the last place, apart from results that are denormal and flush to zero. GELU and its slope
// are instead within 4e-7, or that share of their size. The polynomials that are no series are minimax fits.
#pragma once

#include <limits>

#include "backends/cpu/simd/vector.h"

HWY_BEFORE_NAMESPACE();
namespace ongrad::simd::ONGRAD_TARGET {

/// x = n ln 2 + r with |r| <= ln 2 / 2, so that exp(x) = 2^n (1 + (exp(r) - 1)).
struct ReducedExp {
  IntVector n;
  Vector fraction;  // exp(r) - 1
};

HWY_INLINE ReducedExp reduce_exp(Vector x) {
  const Vector n = hn::Round(hn::Mul(x, splat(1.44269504F)));
  // ln 2 in two parts, the first so short that n times it is exact.
  const Vector r = hn::NegMulAdd(n, splat(1.42860682e-6F), hn::NegMulAdd(n, splat(0.693145751953125F), x));
  Vector series = splat(1.0F / 5040);
  series = hn::MulAdd(series, r, splat(1.0F / 720));
  series = hn::MulAdd(series, r, splat(1.0F / 120));
  series = hn::MulAdd(series, r, splat(1.0F / 24));
  series = hn::MulAdd(series, r, splat(1.0F / 6));
  series = hn::MulAdd(series, r, splat(0.5F));
  return {hn::NearestInt(n), hn::MulAdd(hn::Mul(series, r), r, r)};
}

HWY_INLINE Vector power_of_two(IntVector n) {
  return hn::BitCast(Floats(), hn::ShiftLeft<23>(hn::Add(n, hn::Set(Ints(), 127))));
}

HWY_INLINE Vector exp(Vector x) {
  const auto [n, fraction] = reduce_exp(hn::Min(hn::Max(x, splat(-104.0F)), splat(89.0F)));
  const IntVector half = hn::ShiftRight<1>(n);  // 2^n itself may not be a float.
  const Vector result =
      hn::Mul(hn::Mul(hn::Add(fraction, splat(1)), power_of_two(half)), power_of_two(hn::Sub(n, half)));
  return hn::IfThenElse(hn::IsNaN(x), x, result);
}

/// Shorter, since nothing overflows.
HWY_INLINE Vector exp_of_negative(Vector x) {
  const auto [n, fraction] = reduce_exp(x);
  return hn::IfThenZeroElse(hn::Lt(x, splat(-87.3F)), hn::Mul(hn::Add(fraction, splat(1)), power_of_two(n)));
}

HWY_INLINE Vector sigmoid(Vector x) {
  const Vector small = exp_of_negative(hn::Neg(hn::Abs(x)));
  return hn::Div(hn::IfThenElse(hn::Lt(x, zero()), small, splat(1)), hn::Add(splat(1), small));
}

/// The coefficients go from the highest power down.
template <class... Rest>
HWY_INLINE Vector polynomial(Vector x, float highest, Rest... rest) {
  Vector sum = splat(highest);
  ((sum = hn::MulAdd(sum, x, splat(rest))), ...);
  return sum;
}

/// x = 2^n m with m near 1, and log(m) = 2 atanh(s) for s = (m - 1) / (m + 1).
HWY_INLINE Vector log(Vector x) {
  const IntVector bits = hn::BitCast(Ints(), x);
  const IntVector n = hn::ShiftRight<23>(hn::Sub(bits, hn::BitCast(Ints(), splat(0.70710678F))));
  const Vector f = hn::Sub(hn::BitCast(Floats(), hn::Sub(bits, hn::ShiftLeft<23>(n))), splat(1));
  const Vector s = hn::Div(f, hn::Add(f, splat(2)));
  const Vector square = hn::Mul(s, s);
  const Vector rest = hn::Mul(square, polynomial(square, 2.0F / 9, 2.0F / 7, 2.0F / 5, 2.0F / 3));
  const Vector result =
      hn::MulAdd(hn::ConvertTo(Floats(), n), splat(0.69314718F), hn::NegMulAdd(s, hn::Sub(f, rest), f));
  const Vector infinity = splat(std::numeric_limits<float>::infinity());
  const Vector special = hn::IfThenElse(hn::Eq(x, zero()), hn::Neg(infinity), hn::Sqrt(x));
  return hn::IfThenElse(hn::And(hn::Gt(x, zero()), hn::Lt(x, infinity)), result, special);
}

HWY_INLINE Vector erf(Vector x) {
  const Vector size = hn::Min(hn::Abs(x), splat(4));
  const Vector near = hn::Mul(x, polynomial(hn::Mul(x, x), -0.000609029772F, 0.00501195147F, -0.0267789018F,
                                            0.112821406F, -0.376125233F, 1.12837915F));
  const Vector log_rest = polynomial(size, 0.000143956315F, -0.00253622291F, 0.0202418195F, -0.0999264196F,
                                     -0.641585371F, -1.12516883F, -0.000774402603F);
  return hn::IfThenElse(hn::Gt(hn::Abs(x), splat(0.9F)),
                        hn::CopySignToAbs(hn::Sub(splat(1), exp_of_negative(log_rest)), x), near);
}

HWY_INLINE Vector normal_cdf(Vector x) {
  const Vector size = hn::Abs(x);
  const Vector log_tails = hn::Mul(size, polynomial(size, 2.82135414e-06F, -1.01628843e-05F, -0.000382774049F,
                                                    0.00526345308F, -0.0366273099F, -0.318228406F, -0.797891945F));
  const Vector tail = hn::IfThenZeroElse(hn::Gt(size, splat(6)), hn::Mul(exp_of_negative(log_tails), splat(0.5F)));
  return hn::IfThenElse(hn::Lt(x, zero()), tail, hn::Sub(splat(1), tail));
}

HWY_INLINE Vector gelu(Vector x) { return hn::Mul(x, normal_cdf(x)); }

HWY_INLINE Vector gelu_slope(Vector x) {
  return hn::MulAdd(hn::Mul(x, splat(0.39894228F)), exp_of_negative(hn::Mul(hn::Mul(x, x), splat(-0.5F))),
                    normal_cdf(x));
}

/// e / (e + 2) with e = exp(2|x|) - 1, which does not cancel near zero.
HWY_INLINE Vector tanh(Vector x) {
  const auto [n, fraction] = reduce_exp(hn::Min(hn::Abs(hn::Add(x, x)), splat(20.0F)));
  const Vector scale = power_of_two(n);
  const Vector e = hn::MulAdd(fraction, scale, hn::Sub(scale, splat(1)));
  return hn::IfThenElse(hn::IsNaN(x), x, hn::CopySignToAbs(hn::Div(e, hn::Add(e, splat(2))), x));
}

}  // namespace ongrad::simd::ONGRAD_TARGET
HWY_AFTER_NAMESPACE();
