// Transposing a square of vectors in registers.
#pragma once

#include "backends/cpu/simd/vector.h"

HWY_BEFORE_NAMESPACE();
namespace ongrad::simd::ONGRAD_TARGET {

inline constexpr int64_t kTransposedColumns = std::min<int64_t>(kLanes, 8);

/// Turns 4 elements of each of kTransposedColumns columns into 4 rows. `from(column)` and `to(row)` say where they
/// are. Interleaving works within each 128 bits.
template <int kColumns = kTransposedColumns, class From, class To>
HWY_INLINE void transpose_block(const From& from, const To& to) {
  const hn::FixedTag<float, kColumns> tag;
  const auto column = [&](int64_t j) ONGRAD_INLINE_LAMBDA {
    const hn::FixedTag<float, 4> four;
    if constexpr (kColumns == 4) {
      return hn::LoadU(four, from(j));
    } else {
      return hn::Combine(tag, hn::LoadU(four, from(j + 4)), hn::LoadU(four, from(j)));
    }
  };
  const auto ac_low = hn::InterleaveLower(tag, column(0), column(2));
  const auto ac_high = hn::InterleaveUpper(tag, column(0), column(2));
  const auto bd_low = hn::InterleaveLower(tag, column(1), column(3));
  const auto bd_high = hn::InterleaveUpper(tag, column(1), column(3));
  hn::StoreU(hn::InterleaveLower(tag, ac_low, bd_low), tag, to(0));
  hn::StoreU(hn::InterleaveUpper(tag, ac_low, bd_low), tag, to(1));
  hn::StoreU(hn::InterleaveLower(tag, ac_high, bd_high), tag, to(2));
  hn::StoreU(hn::InterleaveUpper(tag, ac_high, bd_high), tag, to(3));
}

}  // namespace ongrad::simd::ONGRAD_TARGET
HWY_AFTER_NAMESPACE();
