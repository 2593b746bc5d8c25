// The instructions for bfloat16, which Highway 1.0 lacks. A lane holds a pair of numbers, the first in its low half.
// They are in assembly, so that the loops around them need no instruction set of their own.
//
//   along(a, b)             the neighbours of a, and then those of b, as pairs
//   across(a, b)            each element of a, paired with that of b
//   add_product(a, b, sum)  adds both products of each lane to its float32 sum
#pragma once

#include "backends/cpu/simd/vector.h"

HWY_BEFORE_NAMESPACE();
namespace ongrad::simd::ONGRAD_TARGET {

/// Slower than float32. It lets any machine test the loops.
struct EmulatedPairs {
  using Bits = hn::RebindToUnsigned<Floats>;

  static HWY_INLINE auto high_half(hn::Vec<Bits> x) { return hn::And(x, hn::Set(Bits(), 0xFFFF0000U)); }

  static HWY_INLINE auto rounded(Vector x) {
    const auto bits = hn::BitCast(Bits(), x);
    const auto is_odd = hn::And(hn::ShiftRight<16>(bits), hn::Set(Bits(), 1));
    return high_half(hn::IfThenElse(hn::RebindMask(Bits(), hn::IsNaN(x)), hn::Set(Bits(), 0x7FC00000U),
                                    hn::Add(hn::Add(bits, hn::Set(Bits(), 0x7FFF)), is_odd)));
  }

  static HWY_INLINE Vector across(Vector a, Vector b) {
    return hn::BitCast(Floats(), hn::Or(hn::ShiftRight<16>(rounded(a)), rounded(b)));
  }

  static HWY_INLINE Vector along(Vector a, Vector b) {
    return across(hn::ConcatEven(Floats(), b, a), hn::ConcatOdd(Floats(), b, a));
  }

  static HWY_INLINE Vector first(Vector x) { return hn::BitCast(Floats(), hn::ShiftLeft<16>(hn::BitCast(Bits(), x))); }
  static HWY_INLINE Vector second(Vector x) { return hn::BitCast(Floats(), high_half(hn::BitCast(Bits(), x))); }

  static HWY_INLINE Vector add_product(Vector a, Vector b, Vector sum) {
    return hn::MulAdd(first(a), first(b), hn::MulAdd(second(a), second(b), sum));
  }
};

#if HWY_TARGET == HWY_AVX3
struct NativePairs {
  static HWY_INLINE Vector along(Vector a, Vector b) {
    asm("vcvtne2ps2bf16 %1, %2, %0" : "=v"(a.raw) : "v"(a.raw), "v"(b.raw));
    return a;
  }

  static HWY_INLINE Vector across(Vector a, Vector b) {
    // Lane i takes the halves i and 16 + i.
    const IntVector order = hn::Add(hn::Mul(hn::Iota(Ints(), 0), hn::Set(Ints(), 0x10001)), hn::Set(Ints(), 16 << 16));
    return {_mm512_castsi512_ps(_mm512_permutexvar_epi16(order.raw, _mm512_castps_si512(along(a, b).raw)))};
  }

  static HWY_INLINE Vector add_product(Vector a, Vector b, Vector sum) {
    asm("vdpbf16ps %2, %1, %0" : "+v"(sum.raw) : "v"(a.raw), "v"(b.raw));
    return sum;
  }
};
#elif HWY_ARCH_ARM_A64
struct NativePairs {
  static HWY_INLINE Vector along(Vector a, Vector b) {
    Vector pairs = a;
    asm(".arch_extension bf16\n bfcvtn %0.4h, %1.4s\n bfcvtn2 %0.8h, %2.4s"
        : "=&w"(pairs.raw)
        : "w"(a.raw), "w"(b.raw));
    return pairs;
  }

  static HWY_INLINE Vector across(Vector a, Vector b) {
    return along(hn::InterleaveLower(Floats(), a, b), hn::InterleaveUpper(Floats(), a, b));
  }

  static HWY_INLINE Vector add_product(Vector a, Vector b, Vector sum) {
    asm(".arch_extension bf16\n bfdot %0.4s, %1.8h, %2.8h" : "+w"(sum.raw) : "w"(a.raw), "w"(b.raw));
    return sum;
  }
};
#endif

}  // namespace ongrad::simd::ONGRAD_TARGET
HWY_AFTER_NAMESPACE();
