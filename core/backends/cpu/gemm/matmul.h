// Matrix products, for any strides and batch axes.
#pragma once

#include "backends/cpu/kernel.h"
#include "base/layout.h"

namespace ongrad {

/// c = a b (+ bias), for a [batch..., rows, depth] and b [batch..., depth, columns] with any strides.
struct MatrixProduct {
  MatrixProduct(const Layout& a, const Layout& b, bool has_bias);

  DType dtype;
  int64_t rows, depth, columns;
  int64_t a_row_stride, a_depth_stride, b_depth_stride, b_column_stride;
  Shape batch;
  Strides a_batch_strides, b_batch_strides;
  int64_t batches;
  bool has_bias;
};

/// Operands: a, b, the bias [columns] if there is one, and c, which is contiguous.
Kernel matmul_kernel(const MatrixProduct& product);

namespace reference {
Kernel matmul_kernel(const MatrixProduct& product);
}

}  // namespace ongrad
