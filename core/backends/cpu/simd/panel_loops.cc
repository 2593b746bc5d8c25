#include <array>
#include <utility>

#include "backends/cpu/gemm/panel.h"
#include "backends/cpu/simd/register_tile.h"
#include "backends/cpu/simd/transpose.h"
#include "backends/cpu/simd/vector.h"

HWY_BEFORE_NAMESPACE();
namespace ongrad::simd::ONGRAD_TARGET {
namespace {

struct Float32 {
  static HWY_INLINE Vector add_product(Vector a, Vector b, Vector sum) { return hn::MulAdd(a, b, sum); }
};

constexpr int most_rows(int vectors) {
  if (kRegisters == 16) return vectors == 1 ? 10 : 6;
  return vectors <= 2 ? 10 : 24 / vectors;  // More than 10 row pointers would not stay in registers.
}

/// For rows that lie side by side, as in a transposed matrix.
template <int kRows, int kVectors>
HWY_INLINE void sum_adjacent_rows(const PanelProduct& product, int64_t first, Vector (&sums)[kVectors][kRows]) {
  const float* panel = product.panel;
  const int64_t a_step = product.a_step;
  for (const Segment& segment : product.segments) {
    const float* end = panel + segment.depth * kVectors * kLanes;
    for (const float* a = product.a + first + segment.a_offset; panel != end; a += a_step)
      add_products<Float32>(sums, panel, [&](int r) { return a[r]; });
  }
}

template <int kRows, int kVectors>
HWY_INLINE void sum_any_rows(const PanelProduct& product, const int64_t* rows, Vector (&sums)[kVectors][kRows]) {
  const float* panel = product.panel;
  const int64_t a_step = product.a_step;
  const float* a[kRows];
  ONGRAD_UNROLLED
  for (int r = 0; r < kRows; ++r) a[r] = product.a + rows[r];
  for (const Segment& segment : product.segments) {
    const float* end = panel + segment.depth * kVectors * kLanes;
    for (int64_t k = segment.a_offset; panel != end; k += a_step)
      add_products<Float32>(sums, panel, [&](int r) { return a[r][k]; });
  }
}

template <int kVectors>
constexpr bool kBroadcastsInPlace = HWY_TARGET == HWY_AVX3 && kVectors == 1;

/// A multiply-add that broadcasts from memory is one operation only if its address has no index. So each row has a
/// pointer of its own, which moves once for eight steps.
template <int kRows>
HWY_INLINE void sum_in_eights(const PanelProduct& product, const int64_t* rows, Vector (&sums)[1][kRows]) {
  const float* panel = product.panel;
  for (const Segment& segment : product.segments) {
    const float* a[kRows];
    ONGRAD_UNROLLED
    for (int r = 0; r < kRows; ++r) a[r] = product.a + segment.a_offset + rows[r];
    const auto steps = [&]<int... k>(std::integer_sequence<int, k...>) ONGRAD_INLINE_LAMBDA {
      (add_products<Float32>(sums, panel, [&](int r) { return a[r][k]; }), ...);
    };
#pragma GCC unroll 1
    for (const float* end = panel + segment.depth * kLanes; panel != end;) {
      steps(std::make_integer_sequence<int, 8>());
      ONGRAD_UNROLLED
      for (int r = 0; r < kRows; ++r) a[r] = opaque(a[r] + 8);
    }
  }
}

template <int kRows, int kVectors>
HWY_INLINE void multiply_tile(const PanelProduct& product, int64_t first_row, bool in_eights) {
  Vector sums[kVectors][kRows];
  const int64_t* rows = product.a_rows + first_row;
  start_tile(product, first_row, sums);
  if (product.a_step != 1 && rows[kRows - 1] - rows[0] == kRows - 1) {
    sum_adjacent_rows(product, rows[0], sums);
  } else if (in_eights) {
    if constexpr (kBroadcastsInPlace<kVectors>) sum_in_eights(product, rows, sums);
  } else {
    sum_any_rows(product, rows, sums);
  }
  store_tile(product, first_row, sums);
}

template <int kRows, int kVectors>
void multiply_tiles(const PanelProduct& product, int64_t first_row, int64_t tiles) {
  const bool in_eights = kBroadcastsInPlace<kVectors> && product.a_step == 1 &&
                         std::ranges::all_of(product.segments, [](Segment s) { return s.depth % 8 == 0; });
  for (int64_t tile = 0; tile < tiles; ++tile)
    multiply_tile<kRows, kVectors>(product, first_row + tile * kRows, in_eights);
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
      transpose_block([&](int64_t column) { return from + column * column_stride; },
                      [&](int64_t row) { return panel + (k + row) * length + j; });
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
  const auto [data, depth, columns, depth_stride, column_stride, listed] = source;
  const int64_t width = kMostVectors * kLanes;
  const int64_t rows = column_stride == 1 ? kRowsTogether : depth;
  for (int64_t first = 0; first < depth; first += rows) {
    const int64_t count = std::min(rows, depth - first);
    int64_t offsets[2 * kRowsTogether];  // of these rows, and of the next, which are prefetched
    for (int64_t k = 0; k < 2 * kRowsTogether; ++k)
      offsets[k] = (listed != nullptr ? listed[std::min(first + k, depth - 1)] : first + k) * depth_stride;
    for (int64_t column = 0; column < columns; column += width) {
      const int64_t own = std::min(width, columns - column);
      const int64_t length = round_up(own, kLanes);
      const float* from = data + column * column_stride;
      float* to = panels + column * depth + first * length;
      if (column_stride != 1) {
        pack_strided_panel(from, source, own, length, to);
        continue;
      }
      for_each_vector(own, [&](int64_t j, auto access) ONGRAD_INLINE_LAMBDA {
        for (int64_t k = 0; k < count; ++k) {
          prefetch(from, offsets[k + kRowsTogether] + j);
          hn::StoreU(access.load(from + offsets[k] + j), Floats(), to + k * length + j);
        }
      });
    }
  }
}

}  // namespace

PanelLoops panel_loops() { return {kLanes, kMostVectors * kLanes, pack_panels, multiply_panel<>}; }

}  // namespace ongrad::simd::ONGRAD_TARGET
HWY_AFTER_NAMESPACE();
