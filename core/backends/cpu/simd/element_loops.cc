#include <cstring>
#include <type_traits>

#include "backends/cpu/elementwise/element_loop.h"
#include "backends/cpu/simd/transcendental.h"
#include "backends/cpu/simd/vector.h"

HWY_BEFORE_NAMESPACE();
namespace ongrad::simd::ONGRAD_TARGET {
namespace {

using Bytes = hn::Rebind<uint8_t, Floats>;

/// A Vector is stored as floats, and a Mask as one byte for each lane.
template <class Value>
using Stored = std::conditional_t<std::is_same_v<Value, Mask>, uint8_t, float>;

HWY_INLINE Vector load(const float* from) { return hn::LoadU(Floats(), from); }
HWY_INLINE void store(Vector value, float* to) { hn::StoreU(value, Floats(), to); }

HWY_INLINE Mask load(const uint8_t* from) {
  return hn::RebindMask(Floats(), hn::Gt(hn::PromoteTo(Ints(), hn::LoadU(Bytes(), from)), hn::Zero(Ints())));
}

HWY_INLINE void store(Mask mask, uint8_t* to) {
  hn::StoreU(hn::DemoteTo(Bytes(), hn::IfThenElseZero(hn::RebindMask(Ints(), mask), hn::Set(Ints(), 1))), Bytes(), to);
}

template <class T>
struct PaddedTail {
  PaddedTail(const T* from, int64_t count) { std::memcpy(lanes, from, count * sizeof(T)); }
  T lanes[kLanes] = {};
};

template <auto kFunction, class Out, class... In>
HWY_INLINE void map_arrays(int64_t count, Out* out, const In*... in) {
  int64_t i = 0;
#pragma GCC unroll 2
  for (; i + kLanes <= count; i += kLanes) store(kFunction(load(in + i)...), out + i);
  if (i == count) return;
  Out tail[kLanes];
  store(kFunction(load(PaddedTail<In>(in + i, count - i).lanes)...), tail);
  std::memcpy(out + i, tail, (count - i) * sizeof(Out));
}

template <auto kFunction, class Result, class A, class... Rest>
void map(void* out_bytes, const void* a_bytes, const void* b, const void* c, int64_t count) {
  auto* out = static_cast<Stored<Result>*>(out_bytes);
  const auto* a = static_cast<const Stored<A>*>(a_bytes);
  if constexpr (sizeof...(Rest) == 0) map_arrays<kFunction>(count, out, a);
  if constexpr (sizeof...(Rest) == 1) map_arrays<kFunction>(count, out, a, static_cast<const float*>(b));
  if constexpr (sizeof...(Rest) == 2) {
    map_arrays<kFunction>(count, out, a, static_cast<const float*>(b), static_cast<const float*>(c));
  }
}

template <auto kFunction, class Result, class... Arguments>
ElementLoop loop_for(Result (*)(Arguments...)) {
  return map<kFunction, Result, Arguments...>;
}

template <auto kFunction>
ElementLoop loop() {
  return loop_for<kFunction>(kFunction);
}

HWY_INLINE Vector negate(Vector x) { return hn::Neg(x); }
HWY_INLINE Vector magnitude(Vector x) { return hn::Abs(x); }
HWY_INLINE Vector round_down(Vector x) { return hn::Floor(x); }
HWY_INLINE Vector round_to_even(Vector x) { return hn::Round(x); }
HWY_INLINE Vector square_root(Vector x) { return hn::Sqrt(x); }
HWY_INLINE Vector relu(Vector x) { return hn::IfThenZeroElse(hn::Le(x, zero()), x); }
HWY_INLINE Vector add(Vector a, Vector b) { return hn::Add(a, b); }
HWY_INLINE Vector subtract(Vector a, Vector b) { return hn::Sub(a, b); }
HWY_INLINE Vector multiply(Vector a, Vector b) { return hn::Mul(a, b); }
HWY_INLINE Vector divide(Vector a, Vector b) { return hn::Div(a, b); }
HWY_INLINE Vector gate(Vector a, Vector b) { return hn::IfThenZeroElse(hn::Le(b, zero()), a); }
HWY_INLINE Mask equal(Vector a, Vector b) { return hn::Eq(a, b); }
HWY_INLINE Mask less(Vector a, Vector b) { return hn::Lt(a, b); }
HWY_INLINE Mask less_equal(Vector a, Vector b) { return hn::Le(a, b); }
HWY_INLINE Vector multiply_add(Vector a, Vector b, Vector c) { return hn::MulAdd(a, b, c); }
HWY_INLINE Vector lerp(Vector a, Vector b, Vector c) { return hn::MulAdd(hn::Sub(b, a), c, a); }
HWY_INLINE Vector clamp(Vector x, Vector low, Vector high) { return smaller(larger(x, low), high); }
HWY_INLINE Vector select(Mask mask, Vector yes, Vector no) { return hn::IfThenElse(mask, yes, no); }

HWY_INLINE Vector sign(Vector x) {
  return hn::IfThenElse(hn::Gt(hn::Abs(x), zero()), hn::CopySignToAbs(splat(1), x), hn::Mul(x, x));
}

ElementLoop function_loop(ElementOp op) {
  switch (op) {
    case ElementOp::kSqrt:
      return loop<square_root>();
    case ElementOp::kExp:
      return loop<exp>();
    case ElementOp::kExpm1:
      return loop<expm1>();
    case ElementOp::kLog:
      return loop<log>();
    case ElementOp::kLog1p:
      return loop<log1p>();
    case ElementOp::kPow:
      return loop<pow>();
    case ElementOp::kSin:
      return loop<sine_after<0>>();
    case ElementOp::kCos:
      return loop<sine_after<1>>();
    case ElementOp::kTan:
      return loop<tan>();
    case ElementOp::kAsin:
      return loop<asin>();
    case ElementOp::kAcos:
      return loop<acos>();
    case ElementOp::kAtan:
      return loop<atan>();
    case ElementOp::kErf:
      return loop<erf>();
    case ElementOp::kGelu:
      return loop<gelu>();
    case ElementOp::kGeluSlope:
      return loop<gelu_slope>();
    case ElementOp::kSilu:
      return loop<silu>();
    case ElementOp::kSiluSlope:
      return loop<silu_slope>();
    case ElementOp::kHardSwish:
      return loop<hard_swish>();
    case ElementOp::kHardSwishSlope:
      return loop<hard_swish_slope>();
    case ElementOp::kSigmoid:
      return loop<sigmoid>();
    case ElementOp::kTanh:
      return loop<tanh>();
    default:
      return nullptr;
  }
}

}  // namespace

ElementLoop element_loop(ElementOp op) {
  switch (op) {
    case ElementOp::kNeg:
      return loop<negate>();
    case ElementOp::kAbs:
      return loop<magnitude>();
    case ElementOp::kSign:
      return loop<sign>();
    case ElementOp::kFloor:
      return loop<round_down>();
    case ElementOp::kRound:
      return loop<round_to_even>();
    case ElementOp::kRelu:
      return loop<relu>();
    case ElementOp::kAdd:
      return loop<add>();
    case ElementOp::kSub:
      return loop<subtract>();
    case ElementOp::kMul:
      return loop<multiply>();
    case ElementOp::kDiv:
      return loop<divide>();
    case ElementOp::kMax:
      return loop<larger>();
    case ElementOp::kMin:
      return loop<smaller>();
    case ElementOp::kEqual:
      return loop<equal>();
    case ElementOp::kLess:
      return loop<less>();
    case ElementOp::kLessEqual:
      return loop<less_equal>();
    case ElementOp::kGate:
      return loop<gate>();
    case ElementOp::kMulAdd:
      return loop<multiply_add>();
    case ElementOp::kExactMulAdd:
      return HWY_TARGET == HWY_SSE4 ? nullptr : loop<multiply_add>();  // SSE has no fused instruction.
    case ElementOp::kLerp:
      return loop<lerp>();
    case ElementOp::kClamp:
      return loop<clamp>();
    case ElementOp::kSelect:
      return loop<select>();
    default:
      return function_loop(op);
  }
}

}  // namespace ongrad::simd::ONGRAD_TARGET
HWY_AFTER_NAMESPACE();
