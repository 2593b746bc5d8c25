// Each is within 4 units in the last place, apart from results that are denormal and flush to zero. pow, tan, asin and
// acos are within 8. GELU and the slopes are instead within 4e-7, or that share of their size. The polynomials that are
// no series are minimax fits.
#pragma once

#include <cmath>
#include <limits>

#include "backends/cpu/elementwise/angles.h"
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

HWY_INLINE Vector silu(Vector x) { return hn::Mul(x, sigmoid(x)); }

HWY_INLINE Vector silu_slope(Vector x) {
  const Vector small = exp_of_negative(hn::Neg(hn::Abs(x)));
  const Vector upper = hn::Div(splat(1), hn::Add(splat(1), small));  // sigmoid(|x|)
  const Vector lower = hn::Mul(small, upper);
  return hn::MulAdd(hn::Mul(lower, upper), x, hn::IfThenElse(hn::Lt(x, zero()), lower, upper));
}

HWY_INLINE Vector hard_swish(Vector x) {
  return hn::Mul(x, hn::Min(hn::Max(hn::MulAdd(x, splat(1.0F / 6), splat(0.5F)), zero()), splat(1)));
}

HWY_INLINE Vector hard_swish_slope(Vector x) {
  const Vector inside = hn::MulAdd(x, splat(1.0F / 3), splat(0.5F));
  return hn::IfThenZeroElse(hn::Le(x, splat(-3)), hn::IfThenElse(hn::Ge(x, splat(3)), splat(1), inside));
}

HWY_INLINE Vector expm1(Vector x) {
  const auto [n, fraction] = reduce_exp(hn::Max(x, splat(-20.0F)));
  const Vector scale = power_of_two(n);
  return hn::IfThenElse(hn::Lt(x, splat(20)), hn::MulAdd(fraction, scale, hn::Sub(scale, splat(1))), exp(x));
}

/// The coefficients go from the highest power down.
template <class... Rest>
HWY_INLINE Vector polynomial(Vector x, float highest, Rest... rest) {
  Vector sum = splat(highest);
  ((sum = hn::MulAdd(sum, x, splat(rest))), ...);
  return sum;
}

/// x = 2^n m with m near 1, for a positive x.
struct ReducedLog {
  Vector n;
  Vector log_m;
};

/// log(m) = 2 atanh(s) for s = (m - 1) / (m + 1).
HWY_INLINE ReducedLog reduce_log(Vector x) {
  const IntVector bits = hn::BitCast(Ints(), x);
  const IntVector n = hn::ShiftRight<23>(hn::Sub(bits, hn::BitCast(Ints(), splat(0.70710678F))));
  const Vector f = hn::Sub(hn::BitCast(Floats(), hn::Sub(bits, hn::ShiftLeft<23>(n))), splat(1));
  const Vector s = hn::Div(f, hn::Add(f, splat(2)));
  const Vector square = hn::Mul(s, s);
  const Vector rest = hn::Mul(square, polynomial(square, 2.0F / 9, 2.0F / 7, 2.0F / 5, 2.0F / 3));
  return {hn::ConvertTo(Floats(), n), hn::NegMulAdd(s, hn::Sub(f, rest), f)};
}

HWY_INLINE Vector log(Vector x) {
  const auto [n, log_m] = reduce_log(x);
  const Vector result = hn::MulAdd(n, splat(0.69314718F), log_m);
  const Vector infinity = splat(std::numeric_limits<float>::infinity());
  const Vector special = hn::IfThenElse(hn::Eq(x, zero()), hn::Neg(infinity), hn::Sqrt(x));
  return hn::IfThenElse(hn::And(hn::Gt(x, zero()), hn::Lt(x, infinity)), result, special);
}

/// The second term makes up for what 1 + x rounds away.
HWY_INLINE Vector log1p(Vector x) {
  const Vector sum = hn::Add(x, splat(1));
  const Vector lost = hn::Div(hn::Sub(x, hn::Sub(sum, splat(1))), sum);
  return hn::Add(log(sum), hn::IfThenZeroElse(hn::IsNaN(lost), lost));
}

/// `result`, with the C library's `function` in the lanes that are not `usual`.
template <class Function>
HWY_INLINE Vector with_rare_lanes(Mask usual, Vector result, Vector a, Vector b, Function function) {
  if (hn::AllTrue(Floats(), usual)) return result;
  float lanes[2][kLanes];
  hn::StoreU(a, Floats(), lanes[0]);
  hn::StoreU(b, Floats(), lanes[1]);
  for (int64_t i = 0; i < kLanes; ++i) lanes[0][i] = function(lanes[0][i], lanes[1][i]);
  return hn::IfThenElse(usual, result, hn::LoadU(Floats(), lanes[0]));
}

/// |x|^y = 2^(n y) m^y, with the whole part of n y found exactly.
HWY_INLINE Vector pow(Vector x, Vector y) {
  const auto [n, log_m] = reduce_log(hn::Abs(x));
  const Vector y_high = hn::And(y, hn::BitCast(Floats(), hn::Set(Ints(), -4096)));
  const Vector whole = hn::Round(hn::Mul(n, y_high));
  const Vector rest = hn::MulAdd(n, hn::Sub(y, y_high), hn::MulSub(n, y_high, whole));
  const auto [k, fraction] = reduce_exp(hn::MulAdd(rest, splat(0.69314718F), hn::Mul(y, log_m)));
  const Vector size = hn::Mul(hn::Add(fraction, splat(1)), power_of_two(hn::Add(k, hn::NearestInt(whole))));
  const Vector sign = hn::And(x, hn::BitCast(Floats(), hn::ShiftLeft<31>(hn::NearestInt(y))));
  const Mask is_zero = hn::And(hn::Eq(x, zero()), hn::Ne(y, zero()));
  const Vector at_zero = hn::IfThenElseZero(hn::Lt(y, zero()), splat(std::numeric_limits<float>::infinity()));
  const Mask has_sign = hn::RebindMask(Floats(), hn::Lt(hn::BitCast(Ints(), x), hn::Zero(Ints())));
  const Mask is_moderate = hn::And(hn::Le(hn::Abs(y), splat(4)), hn::Or(is_zero, hn::Lt(hn::Abs(whole), splat(120))));
  const Mask is_real = hn::And(hn::IsFinite(x), hn::Or(hn::Not(has_sign), hn::Eq(hn::Round(y), y)));
  return with_rare_lanes(hn::And(is_moderate, is_real), hn::Xor(hn::IfThenElse(is_zero, at_zero, size), sign), x, y,
                         [](float a, float b) { return std::pow(a, b); });
}

/// sin(x + quarters * pi / 2). The multiples of pi / 2 are taken off in float64.
template <int kQuarters>
HWY_INLINE Vector sine_after(Vector x) {
  const hn::Half<Floats> half;
  const hn::Rebind<double, decltype(half)> wide;
  const Vector n = hn::Round(hn::Mul(x, splat(0.63661977F)));
  const auto rest = [&](auto own, auto count) ONGRAD_INLINE_LAMBDA {
    const auto turns = hn::PromoteTo(wide, count);
    // pi / 2 in two parts, the first so short that its multiples are exact.
    const auto near = hn::NegMulAdd(turns, hn::Set(wide, 0x1.921fb544p0), hn::PromoteTo(wide, own));
    return hn::DemoteTo(half, hn::NegMulAdd(turns, hn::Set(wide, 6.077100506506192e-11), near));
  };
  const Vector r = hn::Combine(Floats(), rest(hn::UpperHalf(half, x), hn::UpperHalf(half, n)),
                               rest(hn::LowerHalf(half, x), hn::LowerHalf(half, n)));
  const Vector square = hn::Mul(r, r);
  const Vector sine = hn::Mul(r, polynomial(square, 1.0F / 362880, -1.0F / 5040, 1.0F / 120, -1.0F / 6, 1.0F));
  const Vector cosine = polynomial(square, -1.0F / 3628800, 1.0F / 40320, -1.0F / 720, 1.0F / 24, -0.5F, 1.0F);
  const IntVector quadrant = hn::Add(hn::NearestInt(n), hn::Set(Ints(), kQuarters));
  const Mask is_odd = hn::RebindMask(Floats(), hn::TestBit(quadrant, hn::Set(Ints(), 1)));
  const Vector sign = hn::BitCast(Floats(), hn::ShiftLeft<31>(hn::ShiftRight<1>(quadrant)));
  return with_rare_lanes(
      hn::Lt(hn::Abs(x), splat(1e5F)), hn::Xor(hn::IfThenElse(is_odd, cosine, sine), sign), x, x, [](float a, float) {
        return static_cast<float>(kQuarters == 0 ? std::sin(as_angle(double{a})) : std::cos(as_angle(double{a})));
      });
}

/// The series serves up to tan(pi / 8), and other sizes are turned by pi / 4 or pi / 2.
HWY_INLINE Vector atan(Vector x) {
  const Vector size = hn::Abs(x);
  const Mask is_small = hn::Lt(size, splat(0.41421356F));
  const Mask is_large = hn::Gt(size, splat(2.41421356F));
  const auto choose = [&](Vector small, Vector middle, Vector large) ONGRAD_INLINE_LAMBDA {
    return hn::IfThenElse(is_small, small, hn::IfThenElse(is_large, large, middle));
  };
  const Vector t =
      hn::Div(choose(size, hn::Sub(size, splat(1)), splat(-1)), choose(splat(1), hn::Add(size, splat(1)), size));
  const Vector square = hn::Mul(t, t);
  const Vector rest =
      polynomial(square, 1.0F / 17, -1.0F / 15, 1.0F / 13, -1.0F / 11, 1.0F / 9, -1.0F / 7, 1.0F / 5, -1.0F / 3);
  const Vector turned = choose(zero(), splat(0.78539816F), splat(1.57079633F));
  return hn::CopySignToAbs(hn::Add(turned, hn::MulAdd(hn::Mul(t, square), rest, t)), x);
}

HWY_INLINE Vector tan(Vector x) { return hn::Div(sine_after<0>(x), sine_after<1>(x)); }

HWY_INLINE Vector asin(Vector x) {
  return atan(hn::Div(x, hn::Sqrt(hn::Mul(hn::Sub(splat(1), x), hn::Add(splat(1), x)))));
}

HWY_INLINE Vector acos(Vector x) {
  return hn::Mul(splat(2), atan(hn::Sqrt(hn::Div(hn::Sub(splat(1), x), hn::Add(splat(1), x)))));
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
