// The right operand of many products, packed once into the panels that the microkernel reads.
#pragma once

#include "base/layout.h"
#include "kernels/kernel.h"
#include "kernels/panel.h"

namespace ongrad {

/// Says where each panel lies; the caller owns the memory.
class PackedMatrix {
 public:
  /// Of [depth, columns], with any strides.
  explicit PackedMatrix(const Layout& matrix);

  int64_t float_count() const { return depth_ * loops_.row_length(columns_); }
  void pack(const KernelCall& call, const float* matrix, float* packed) const;
  /// On the calling thread. It fills in the product's segments, panel and columns.
  void multiply(const float* packed, PanelProduct product) const;

 private:
  PanelLoops loops_;
  int64_t depth_, columns_, depth_stride_, column_stride_, block_depth_;
};

}  // namespace ongrad
