#include <cstring>

#include "backends/cpu/gemm/unpacking.h"
#include "backends/cpu/simd/vector.h"

HWY_BEFORE_NAMESPACE();
namespace ongrad::simd::ONGRAD_TARGET {
namespace {

/// `count` integers, which may be fewer than the lanes.
template <class T>
HWY_INLINE IntVector load_codes(const T* from, int64_t count = kLanes) {
  const hn::Rebind<T, Floats> tag;
  if (count == kLanes) return hn::PromoteTo(Ints(), hn::LoadU(tag, from));
  T padded[kLanes] = {};
  std::memcpy(padded, from, count * sizeof(T));
  return hn::PromoteTo(Ints(), hn::LoadU(tag, padded));
}

HWY_INLINE IntVector all_of(int32_t x) { return hn::Set(Ints(), x); }

/// By integers, since the kernels flush the subnormal floats that a product with a power of two would need.
HWY_INLINE Vector from_float16(IntVector bits) {
  const IntVector size = hn::And(bits, all_of(0x7fff));
  const IntVector bias =
      hn::IfThenElse(hn::Gt(size, all_of(0x7bff)), all_of((255 - 31) << 23), all_of((127 - 15) << 23));
  const IntVector tiny = hn::BitCast(Ints(), hn::Mul(hn::ConvertTo(Floats(), size), splat(0x1p-24F)));
  const IntVector wide = hn::IfThenElse(hn::Lt(size, all_of(0x400)), tiny, hn::Add(hn::ShiftLeft<13>(size), bias));
  return hn::BitCast(Floats(), hn::Or(wide, hn::ShiftLeft<16>(hn::Xor(bits, size))));
}

template <class T, class Widen>
HWY_INLINE void widen_each(const std::byte* bytes, int64_t first, int64_t count, float* to, const Widen& widen) {
  for_each_vector(count, [&](int64_t i, auto access) ONGRAD_INLINE_LAMBDA {
    access.store(widen(load_codes(reinterpret_cast<const T*>(bytes) + first + i, access.lanes)), to + i);
  });
}

void widen_sub_bytes(const Packing& packing, const float* table, const uint8_t* bytes, int64_t first, int64_t count,
                     float* to) {
  const int bits = packing.bits;
  const int sign = packing.code == Packing::Code::kSigned ? 1 << (bits - 1) : 0;
  const auto one = [&](int64_t position) {
    const int shift = static_cast<int>(position * bits % 8);
    const int code = bytes[position * bits / 8] >> (table != nullptr ? 4 - shift : shift) & ((1 << bits) - 1);
    return table != nullptr ? table[code] : static_cast<float>((code ^ sign) - sign);
  };
  const auto integers = [&](IntVector codes) ONGRAD_INLINE_LAMBDA {
    return hn::ConvertTo(Floats(), hn::Sub(hn::Xor(codes, all_of(sign)), all_of(sign)));
  };
  int64_t i = first % 2;
  if (i > 0) to[0] = one(first);
  for (; bits == 4 && i + 2 * kLanes <= count; i += 2 * kLanes) {
    const IntVector pairs = load_codes(bytes + (first + i) / 2);
    const IntVector low = hn::And(pairs, all_of(15));
    const IntVector high = hn::ShiftRight<4>(pairs);
    if (table != nullptr) {
      hn::StoreInterleaved2(hn::GatherIndex(Floats(), table, high), hn::GatherIndex(Floats(), table, low), Floats(),
                            to + i);
    } else {
      hn::StoreInterleaved2(integers(low), integers(high), Floats(), to + i);
    }
  }
  for (; i < count; ++i) to[i] = one(first + i);
}

HWY_INLINE void widen_codes(const Packing& packing, const float* table, const std::byte* bytes, int64_t first,
                            int64_t count, float* to) {
  const auto convert = [](IntVector codes) ONGRAD_INLINE_LAMBDA { return hn::ConvertTo(Floats(), codes); };
  if (packing.bits < 8)
    return widen_sub_bytes(packing, table, reinterpret_cast<const uint8_t*>(bytes), first, count, to);
  if (packing.code == Packing::Code::kSigned) return widen_each<int8_t>(bytes, first, count, to, convert);
  if (packing.code == Packing::Code::kUnsigned) return widen_each<uint8_t>(bytes, first, count, to, convert);
  if (packing.code == Packing::Code::kFloat16)
    return widen_each<uint16_t>(bytes, first, count, to,
                                [](IntVector bits) ONGRAD_INLINE_LAMBDA { return from_float16(bits); });
  widen_each<uint16_t>(bytes, first, count, to, [](IntVector bits) ONGRAD_INLINE_LAMBDA {
    return hn::BitCast(Floats(), hn::ShiftLeft<16>(bits));
  });
}

/// `scales` and `zero_points` are those of the first block, which ends after `run` elements.
HWY_INLINE void scale_row(const Packing& packing, const float* scales, const float* zero_points, int64_t run,
                          int64_t count, float* row) {
  if (packing.block_columns == 1) {
    return for_each_vector(count, [&](int64_t i, auto access) ONGRAD_INLINE_LAMBDA {
      const Vector zero = zero_points != nullptr ? access.load(zero_points + i) : splat(packing.zero_point);
      access.store(hn::Mul(hn::Sub(access.load(row + i), zero), access.load(scales + i)), row + i);
    });
  }
  for (int64_t block = 0; count > 0; ++block, row += run, count -= run, run = packing.block_columns) {
    const Vector scale = splat(scales[block]);
    const Vector zero = splat(zero_points != nullptr ? zero_points[block] : packing.zero_point);
    run = std::min(run, count);
    for_each_vector(run, [&](int64_t i, auto access) ONGRAD_INLINE_LAMBDA {
      access.store(hn::Mul(hn::Sub(access.load(row + i), zero), scale), row + i);
    });
  }
}

void unpack_tile(const Packing& packing, const PackedOperands& operands, const MatrixTile& tile, float* to) {
  constexpr int64_t kRowsAhead = 16;
  const float* table = packing.table() != nullptr ? packing.table()->data() : nullptr;
  const int64_t blocks_across = ceil_div(packing.columns, packing.block_columns);
  const int64_t first_block = tile.first_column / packing.block_columns;
  const int64_t first_run = (first_block + 1) * packing.block_columns - tile.first_column;
  for (int64_t row = tile.first_row; row < tile.first_row + tile.rows; ++row, to += tile.columns) {
    // A tile's rows are short and far apart, which the processor does not foresee.
    const int64_t ahead = std::min(row + kRowsAhead, packing.rows - 1) * packing.row_length + tile.first_column;
    __builtin_prefetch(operands.bytes + ahead * packing.bits / 8);
    widen_codes(packing, table, operands.bytes, row * packing.row_length + tile.first_column, tile.columns, to);
    if (!packing.has_scales) continue;
    const int64_t block = (packing.block_rows == 1 ? row : row / packing.block_rows) * blocks_across + first_block;
    scale_row(packing, operands.scales + block, packing.has_zero_points ? operands.zero_points + block : nullptr,
              first_run, tile.columns, to);
  }
}

}  // namespace

UnpackLoop unpack_loop() { return unpack_tile; }

}  // namespace ongrad::simd::ONGRAD_TARGET
HWY_AFTER_NAMESPACE();
