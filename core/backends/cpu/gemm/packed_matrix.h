// The right operand of many products, packed once into the panels that the microkernel reads.
#pragma once

#include "backends/cpu/gemm/panel.h"
#include "backends/cpu/kernel.h"

namespace ongrad {

/// Says where each panel lies; the caller owns the memory.
class PackedMatrix {
 public:
  PackedMatrix(const PanelLoops& loops, int64_t depth, int64_t columns, int64_t depth_stride, int64_t column_stride)
      : loops_(loops), depth_(depth), columns_(columns), depth_stride_(depth_stride), column_stride_(column_stride) {}

  int64_t float_count() const { return depth_ * loops_.row_length(columns_); }
  void pack(const float* matrix, float* packed) const;
  /// The same, on all of the call's threads.
  void pack(const KernelCall& call, const float* matrix, float* packed) const;
  /// On the calling thread. It fills in the product's segments, panel and columns.
  void multiply(const float* packed, const PanelProduct& product) const { multiply(packed, product, depth_, columns_); }
  /// With only the first `depth` rows, and the panels that hold the first `columns`.
  void multiply(const float* packed, PanelProduct product, int64_t depth, int64_t columns) const;

 private:
  PanelLoops loops_;
  int64_t depth_, columns_, depth_stride_, column_stride_;
};

}  // namespace ongrad
