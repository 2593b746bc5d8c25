// The vocabulary of the tuned loops. Each file in this folder is compiled once for each instruction set, into the
// namespace ONGRAD_TARGET. Only code between HWY_BEFORE_NAMESPACE and HWY_AFTER_NAMESPACE uses that set, never a
// compiler flag: the linker could otherwise hand an AVX copy of a shared inline function to an older processor.
#pragma once

#include <hwy/highway.h>

#include <algorithm>
#include <cstdint>

#define ONGRAD_INLINE_LAMBDA __attribute__((always_inline)) HWY_ATTR
#define ONGRAD_UNROLLED _Pragma("GCC unroll 16")

HWY_BEFORE_NAMESPACE();
namespace ongrad::simd::ONGRAD_TARGET {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::ScalableTag<float>;
using Ints = hn::RebindToSigned<Floats>;
using Vector = hn::Vec<Floats>;
using IntVector = hn::Vec<Ints>;
using Mask = hn::Mask<Floats>;

inline constexpr int64_t kLanes = hn::MaxLanes(Floats());
inline constexpr int kRegisters = HWY_ARCH_X86 && kLanes < 16 ? 16 : 32;

HWY_INLINE Vector splat(float x) { return hn::Set(Floats(), x); }
HWY_INLINE Vector zero() { return hn::Zero(Floats()); }

/// The address may lie past the array.
HWY_INLINE void prefetch(const float* array, int64_t offset) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(array) + offset * sizeof(float)));
}

/// The same pointer, of which the compiler then knows nothing, so it derives no index or further pointers from it.
template <class T>
HWY_INLINE T* opaque(T* pointer) {
  asm("" : "+r"(pointer));
  return pointer;
}

/// The instructions for these disagree about NaN. Here it always wins.
HWY_INLINE Vector larger(Vector a, Vector b) { return hn::IfThenElse(hn::Or(hn::IsNaN(a), hn::Gt(a, b)), a, b); }
HWY_INLINE Vector smaller(Vector a, Vector b) { return hn::IfThenElse(hn::Or(hn::IsNaN(a), hn::Lt(a, b)), a, b); }

/// Loads and stores whole vectors of float or int32_t.
struct Whole {
  static constexpr int64_t lanes = kLanes;

  template <class T>
  HWY_INLINE auto load(const T* from) const {
    return hn::LoadU(hn::Rebind<T, Floats>(), from);
  }

  template <class V, class T>
  HWY_INLINE void store(V value, T* to) const {
    hn::StoreU(value, hn::Rebind<T, Floats>(), to);
  }
};

/// The same for the first `lanes` lanes, touching no memory past them. The other lanes load as zero.
struct Partial {
  int64_t lanes;

  template <class T>
  HWY_INLINE auto load(const T* from) const {
    const hn::Rebind<T, Floats> tag;
    if constexpr (kHasMaskedAccess) {
      return hn::MaskedLoad(hn::FirstN(tag, lanes), tag, from);
    } else {
      T padded[kLanes] = {};
      for (int64_t i = 0; i < lanes; ++i) padded[i] = from[i];
      return hn::LoadU(tag, padded);
    }
  }

  template <class V, class T>
  HWY_INLINE void store(V value, T* to) const {
    const hn::Rebind<T, Floats> tag;
    if constexpr (HWY_TARGET == HWY_AVX3) {
      hn::BlendedStore(value, hn::FirstN(tag, lanes), tag, to);
    } else {
      store_by_halves(value, tag, lanes, to);  // AVX2's masked store is very slow on AMD's processors.
    }
  }

  template <class V, class Tag, class T>
  static HWY_INLINE void store_by_halves(V value, Tag, int64_t count, T* to) {
    constexpr int64_t kHalf = hn::MaxLanes(Tag()) / 2;
    if constexpr (kHalf > 0) {
      const hn::Half<Tag> half;
      if (count < kHalf) return store_by_halves(hn::LowerHalf(half, value), half, count, to);
      hn::StoreU(hn::LowerHalf(half, value), half, to);
      store_by_halves(hn::UpperHalf(half, value), half, count - kHalf, to + kHalf);
    } else if (count > 0) {
      *to = hn::GetLane(value);
    }
  }

  static constexpr bool kHasMaskedAccess = HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3;
};

/// Calls `body(first, access)` for each vector of `count` elements. `access` is a Whole or, at the end, a Partial.
template <class Body>
HWY_INLINE void for_each_vector(int64_t count, const Body& body) {
  int64_t first = 0;
  for (; first + kLanes <= count; first += kLanes) body(first, Whole());
  if (first < count) body(first, Partial{count - first});
}

}  // namespace ongrad::simd::ONGRAD_TARGET
HWY_AFTER_NAMESPACE();
