// Each is within 4 units in the last place, apart from results that are denormal and flush to zero.
#pragma once

#include "kernels/simd/vector.h"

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

HWY_INLINE Vector sigmoid(Vector x) { return hn::Div(splat(1), hn::Add(splat(1), exp(hn::Neg(x)))); }

/// e / (e + 2) with e = exp(2|x|) - 1, which does not cancel near zero.
HWY_INLINE Vector tanh(Vector x) {
  const auto [n, fraction] = reduce_exp(hn::Min(hn::Abs(hn::Add(x, x)), splat(20.0F)));
  const Vector scale = power_of_two(n);
  const Vector e = hn::MulAdd(fraction, scale, hn::Sub(scale, splat(1)));
  return hn::IfThenElse(hn::IsNaN(x), x, hn::CopySignToAbs(hn::Div(e, hn::Add(e, splat(2))), x));
}

}  // namespace ongrad::simd::ONGRAD_TARGET
HWY_AFTER_NAMESPACE();
