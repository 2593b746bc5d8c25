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
    prefetch(product.c, product.c_rows[first_row + r] + kVectors * kLanes - 1);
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

constexpr int64_t kTransposedColumns = std::min<int64_t>(kLanes, 8);

/// Turns 4 elements of each of kTransposedColumns columns into 4 rows. Interleaving works within each 128 bits.
template <int kColumns = kTransposedColumns>
HWY_INLINE void transpose_block(const float* from, int64_t from_stride, float* to, int64_t to_stride) {
  const hn::FixedTag<float, kColumns> tag;
  const auto column = [&](int64_t j) ONGRAD_INLINE_LAMBDA {
    const hn::FixedTag<float, 4> four;
    if constexpr (kColumns == 4) {
      return hn::LoadU(four, from + j * from_stride);
    } else {
      return hn::Combine(tag, hn::LoadU(four, from + (j + 4) * from_stride), hn::LoadU(four, from + j * from_stride));
    }
  };
  const auto ac_low = hn::InterleaveLower(tag, column(0), column(2));
  const auto ac_high = hn::InterleaveUpper(tag, column(0), column(2));
  const auto bd_low = hn::InterleaveLower(tag, column(1), column(3));
  const auto bd_high = hn::InterleaveUpper(tag, column(1), column(3));
  hn::StoreU(hn::InterleaveLower(tag, ac_low, bd_low), tag, to);
  hn::StoreU(hn::InterleaveUpper(tag, ac_low, bd_low), tag, to + to_stride);
  hn::StoreU(hn::InterleaveLower(tag, ac_high, bd_high), tag, to + 2 * to_stride);
  hn::StoreU(hn::InterleaveUpper(tag, ac_high, bd_high), tag, to + 3 * to_stride);
}

void pack_strided_panel(const float* data, const PanelSource& source, int64_t columns, int64_t length, float* panel) {
  const int64_t depth = source.depth;
  const int64_t depth_stride = source.depth_stride;
  const int64_t column_stride = source.column_stride;
  if (length != columns) std::fill_n(panel, depth * length, 0.0F);
  const int64_t blocked_depth = depth_stride == 1 ? depth / 4 * 4 : 0;
  const int64_t blocked_columns = columns / kTransposedColumns * kTransposedColumns;
  for (int64_t j = 0; j < blocked_columns; j += kTransposedColumns) {
    for (int64_t k = 0; k < blocked_depth; k += 4) {
      const float* from = data + j * column_stride + k;
      // The same place in the next columns, two of them for each step, since a line lasts four steps.
      prefetch(from, (kTransposedColumns + k / 2 % kTransposedColumns) * column_stride);
      prefetch(from, (kTransposedColumns + k / 2 % kTransposedColumns + 1) * column_stride);
      transpose_block(from, column_stride, panel + k * length + j, length);
    }
  }
  for (int64_t j = 0; j < columns; ++j) {
    for (int64_t k = j < blocked_columns ? blocked_depth : 0; k < depth; ++k) {
      panel[k * length + j] = data[k * depth_stride + j * column_stride];
    }
  }
}

void pack_panels(const PanelSource& source, float* panels) {
  constexpr int64_t kRowsTogether = 8;  // across all the panels, so that the source is read along its rows
  const auto [data, depth, columns, depth_stride, column_stride, fixed_width] = source;
  const int64_t width = fixed_width > 0 ? fixed_width : kMostVectors * kLanes;
  const int64_t rows = column_stride == 1 ? kRowsTogether : depth;
  for (int64_t first = 0; first < depth; first += rows) {
    const int64_t count = std::min(rows, depth - first);
    for (int64_t column = 0; column < columns; column += width) {
      const int64_t own = std::min(width, columns - column);
      const int64_t length = fixed_width > 0 ? width : round_up(own, kLanes);
      const float* from = data + first * depth_stride + column * column_stride;
      float* to = panels + column * depth + first * length;
      if (column_stride != 1) {
        pack_strided_panel(from, source, own, length, to);
        continue;
      }
      for_each_vector(own, [&, stride = depth_stride](int64_t j, auto access) ONGRAD_INLINE_LAMBDA {
        for (int64_t k = 0; k < count; ++k) {
          prefetch(from, (k + kRowsTogether) * stride + j);
          hn::StoreU(access.load(from + k * stride + j), Floats(), to + k * length + j);
        }
      });
    }
  }
}

}  // namespace

PanelLoops panel_loops() { return {kLanes, kMostVectors * kLanes, pack_panels, multiply_panel<>}; }

}  // namespace ongrad::simd::ONGRAD_TARGET
HWY_AFTER_NAMESPACE();
