#include <array>
#include <utility>

#include "kernels/panel.h"
#include "kernels/simd/vector.h"

HWY_BEFORE_NAMESPACE();
namespace ongrad::simd::ONGRAD_TARGET {
namespace {

// A register tile holds rows x vectors sums, one row of the panel and one broadcast value.
constexpr int kMostVectors = kRegisters / 8;

constexpr int most_rows(int vectors) {
  if (kRegisters == 16) return vectors == 1 ? 10 : 6;
  return vectors <= 2 ? 10 : 24 / vectors;  // More than 10 row pointers would not stay in registers.
}

template <int kRows, class Access>
HWY_INLINE void store_column(const PanelProduct& product, const int64_t* c_rows, const Vector (&sums)[kRows],
                             int64_t column, Access access) {
  const Vector bias = product.bias != nullptr ? access.load(product.bias + column) : zero();
  float* c = product.c + column;
  if (product.accumulate) {
    ONGRAD_UNROLLED
    for (int r = 0; r < kRows; ++r)
      access.store(hn::Add(hn::Add(sums[r], bias), access.load(c + c_rows[r])), c + c_rows[r]);
  } else {
    ONGRAD_UNROLLED
    for (int r = 0; r < kRows; ++r) access.store(hn::Add(sums[r], bias), c + c_rows[r]);
  }
}

template <int kRows, int kVectors>
HWY_INLINE void multiply_tile(const PanelProduct& product, int64_t first_row) {
  Vector sums[kVectors][kRows];
  const float* a[kRows];
  ONGRAD_UNROLLED
  for (int r = 0; r < kRows; ++r) {
    a[r] = product.a + product.a_rows[first_row + r];
    ONGRAD_UNROLLED
    for (int v = 0; v < kVectors; ++v) sums[v][r] = zero();
  }
  const float* panel = product.panel;
  const int64_t a_step = product.a_step;
  for (const Segment& segment : product.segments) {
    const float* end = panel + segment.depth * kVectors * kLanes;
    for (int64_t k = segment.a_offset; panel != end; k += a_step, panel += kVectors * kLanes) {
      Vector b[kVectors];
      ONGRAD_UNROLLED
      for (int v = 0; v < kVectors; ++v) b[v] = hn::LoadU(Floats(), panel + v * kLanes);
      ONGRAD_UNROLLED
      for (int r = 0; r < kRows; ++r) {
        const Vector x = splat(a[r][k]);
        ONGRAD_UNROLLED
        for (int v = 0; v < kVectors; ++v) sums[v][r] = hn::MulAdd(x, b[v], sums[v][r]);
      }
    }
  }
  ONGRAD_UNROLLED
  for (int v = 0; v < kVectors; ++v) {
    if (v + 1 < kVectors || product.columns == kVectors * kLanes) {
      store_column(product, product.c_rows + first_row, sums[v], v * kLanes, Whole());
    } else {
      store_column(product, product.c_rows + first_row, sums[v], v * kLanes, Partial{product.columns - v * kLanes});
    }
  }
}

template <int kRows, int kVectors>
void multiply_tiles(const PanelProduct& product, int64_t first_row, int64_t tiles) {
  for (int64_t tile = 0; tile < tiles; ++tile) multiply_tile<kRows, kVectors>(product, first_row + tile * kRows);
}

/// Cuts the rows into tiles of near-equal height, since a thin last tile would wait on each multiply-add.
template <int kVectors, int... kIndices>
void multiply_rows(const PanelProduct& product, std::integer_sequence<int, kIndices...>) {
  static constexpr std::array kByHeight{multiply_tiles<kIndices + 1, kVectors>...};
  const int64_t tiles = ceil_div(product.rows, sizeof...(kIndices));
  const int64_t height = product.rows / tiles;
  const int64_t taller = product.rows % tiles;
  if (taller > 0) kByHeight[height](product, 0, taller);
  kByHeight[height - 1](product, taller * (height + 1), tiles - taller);
}

template <int kVectors = kMostVectors>
void multiply_panel(const PanelProduct& product) {
  if constexpr (kVectors > 1) {
    if (product.columns <= (kVectors - 1) * kLanes) return multiply_panel<kVectors - 1>(product);
  }
  if (product.rows > 0) multiply_rows<kVectors>(product, std::make_integer_sequence<int, most_rows(kVectors)>());
}

HWY_INLINE void transpose_4x4(const float* from, int64_t from_stride, float* to, int64_t to_stride) {
  const hn::Full128<float> four;
  const auto a = hn::LoadU(four, from);
  const auto b = hn::LoadU(four, from + from_stride);
  const auto c = hn::LoadU(four, from + 2 * from_stride);
  const auto d = hn::LoadU(four, from + 3 * from_stride);
  const auto ac_low = hn::InterleaveLower(four, a, c);
  const auto ac_high = hn::InterleaveUpper(four, a, c);
  const auto bd_low = hn::InterleaveLower(four, b, d);
  const auto bd_high = hn::InterleaveUpper(four, b, d);
  hn::StoreU(hn::InterleaveLower(four, ac_low, bd_low), four, to);
  hn::StoreU(hn::InterleaveUpper(four, ac_low, bd_low), four, to + to_stride);
  hn::StoreU(hn::InterleaveLower(four, ac_high, bd_high), four, to + 2 * to_stride);
  hn::StoreU(hn::InterleaveUpper(four, ac_high, bd_high), four, to + 3 * to_stride);
}

void pack_panel(const PanelSource& source, float* panel) {
  const auto [data, depth, columns, depth_stride, column_stride] = source;
  const int64_t length = round_up(columns, kLanes);
  if (column_stride == 1) {
    for (int64_t k = 0; k < depth; ++k) {
      const float* row = data + k * depth_stride;
      for_each_vector(columns, [&](int64_t j, auto access) ONGRAD_INLINE_LAMBDA {
        hn::StoreU(access.load(row + j), Floats(), panel + k * length + j);
      });
    }
    return;
  }
  for (int64_t k = 0; k < depth && length != columns; ++k)
    hn::StoreU(zero(), Floats(), panel + (k + 1) * length - kLanes);
  const int64_t blocked_depth = depth_stride == 1 ? depth / 4 * 4 : 0;
  const int64_t blocked_columns = columns / 4 * 4;
  for (int64_t j = 0; j < blocked_columns; j += 4) {
    for (int64_t k = 0; k < blocked_depth; k += 4) {
      transpose_4x4(data + j * column_stride + k, column_stride, panel + k * length + j, length);
    }
  }
  for (int64_t j = 0; j < columns; ++j) {
    for (int64_t k = j < blocked_columns ? blocked_depth : 0; k < depth; ++k) {
      panel[k * length + j] = data[k * depth_stride + j * column_stride];
    }
  }
}

}  // namespace

PanelLoops panel_loops() { return {kLanes, kMostVectors * kLanes, pack_panel, multiply_panel<>}; }

}  // namespace ongrad::simd::ONGRAD_TARGET
HWY_AFTER_NAMESPACE();
