// The microkernel under the tuned matrix products and convolutions, and the packing that feeds it.
#pragma once

#include <cstdint>
#include <span>

#include "base/shape.h"

namespace ongrad {

/// A stretch of the summed dimension. A matrix product has one; a convolution has one for each kernel row.
struct Segment {
  int64_t a_offset;
  int64_t depth;
};

/// c[c_rows[r] + j] = sum over segments s, and k < s.depth, of a[a_rows[r] + s.a_offset + k * a_step] * panel(k, j).
/// The tables of row offsets let one loop serve transposed matrices, image patches and strided outputs.
struct PanelProduct {
  const float* a;
  const int64_t* a_rows;
  int64_t a_step;
  std::span<const Segment> segments;
  const float* panel;  // packed, with the rows of all segments in turn
  float* c;
  const int64_t* c_rows;
  int64_t rows;
  int64_t columns;    // at most the panel width
  const float* bias;  // added to each row, if not null
  bool accumulate;    // whether to add to what c holds
};

/// A [depth, columns] block of a matrix.
struct PanelSource {
  const float* data;
  int64_t depth, columns;
  int64_t depth_stride, column_stride;
};

struct PanelLoops {
  int64_t lanes;
  int64_t width;  // the most columns of one panel
  /// Writes `depth` rows of `row_length(columns)` floats, padded with zeros.
  void (*pack)(const PanelSource&, float* panel);
  void (*multiply)(const PanelProduct&);

  int64_t row_length(int64_t columns) const { return round_up(columns, lanes); }
};

namespace simd {
PanelLoops panel_loops();
}

}  // namespace ongrad
