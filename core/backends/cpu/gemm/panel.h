// The microkernel under the tuned matrix products and convolutions, and the packing that feeds it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include "base/shape.h"

namespace ongrad {

inline constexpr int64_t kLineFloats = 16;  // of the cache
/// A register tile's rows of A stay in the L1 cache at this depth, and so does a panel of AVX2's width.
inline constexpr int64_t kMostPanelDepth = 256;

/// The size of the fewest near-equal blocks that are no larger than `most`.
inline int64_t even_block(int64_t total, int64_t most) {
  return std::max<int64_t>(ceil_div(total, std::max<int64_t>(ceil_div(total, most), 1)), 1);
}

/// Rounded up to an odd number of cache lines. Rows that lie so far apart do not compete for one set of the cache.
inline int64_t odd_lines(int64_t floats) { return (ceil_div(floats, kLineFloats) | 1) * kLineFloats; }

/// A table of rows that lie evenly.
inline Shape multiples(int64_t count, int64_t step) {
  Shape offsets(count);
  for (int64_t i = 0; i < count; ++i) offsets[i] = i * step;
  return offsets;
}

/// A stretch of the summed dimension. A matrix product has one; a convolution has one for each kernel row.
struct Segment {
  int64_t a_offset;
  int64_t depth;
};

/// c[c_rows[r] + j] = sum over segments s, and k < s.depth, of a[a_rows[r] + s.a_offset + k * a_step] * panel(k, j).
/// The tables of row offsets let one loop serve transposed matrices, image patches and strided outputs. Unless
/// `a_step` is 1, `a_rows` ascends or is evenly spaced.
struct PanelProduct {
  const float* a;
  const int64_t* a_rows;
  int64_t a_step;
  std::span<const Segment> segments = {};
  const float* panel = nullptr;  // packed, with the rows of all segments in turn
  float* c;
  const int64_t* c_rows;
  int64_t rows;
  int64_t columns = 0;          // at most the panel width
  const float* bias = nullptr;  // added to each row, if not null
  bool accumulate = false;      // whether to add to what c holds
};

/// A [depth, columns] block of a matrix.
struct PanelSource {
  const float* data;
  int64_t depth, columns;
  int64_t depth_stride, column_stride;
  const int64_t* listed = nullptr;  // which rows to take, if not the first; only with a column stride of 1
};

using PanelLoop = void (*)(const PanelProduct&);

struct PanelLoops {
  int64_t lanes;
  int64_t width;  // the most columns of one panel
  /// Writes a panel for each `width` columns: `depth` rows of `row_length(its columns)` floats, padded with zeros.
  void (*pack)(const PanelSource&, float* panel);
  PanelLoop multiply;

  int64_t row_length(int64_t columns) const { return round_up(columns, lanes); }
};

/// The loops that round both operands to bfloat16, two steps of the depth in each float's room.
struct PairedLoops {
  static constexpr int64_t kMostDepth = 512, kMostRows = 96;
  static constexpr int64_t kRowFloats = kMostDepth / 2 + kLineFloats;

  /// Stands in for PanelLoops::multiply. It rounds into the L1 cache as it goes, so any driver can use it.
  PanelLoop round_and_multiply;

  // A driver that uses each operand many times can round it once instead, for a product of one segment.
  /// As PanelLoops::pack, into half the rows. `room` holds kMostRows * kRowFloats floats.
  void (*pack_panels)(const PanelSource&, float* panels, float* room);
  /// Into such a room. `listed` is as in PanelSource, and only for an `a_step` other than 1.
  void (*pack_rows)(const PanelProduct&, const int64_t* listed, float* rows);
  /// With those in place of the product's `panel` and `a`.
  PanelLoop multiply;
};

/// None for float32, and for products that sum so few terms that they would gain nothing. Those are also how models
/// compute such things as the angles of positions, which must not be rounded.
std::optional<PairedLoops> paired_loops_for(DType precision, int64_t depth);
/// With `round_and_multiply`, if there is one.
PanelLoops panel_loops_for(DType precision, int64_t depth);

namespace simd {
PanelLoops panel_loops();
PairedLoops paired_loops(bool is_emulated);
}  // namespace simd

}  // namespace ongrad
