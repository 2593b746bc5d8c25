// Matrix products, for any strides and batch axes.
#pragma once

#include <optional>

#include "backends/cpu/kernel.h"
#include "base/layout.h"
#include "primitives/matmul.h"
#include "primitives/packing.h"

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
/// With `skipped`, the flags of a PartialMatMul come before c.
Kernel matmul_kernel(const MatrixProduct& product, DType precision, std::optional<ProductAxis> skipped = {});

/// Operands: those of the primitive.
Kernel packed_matmul_kernel(const PackedMatMul& product, const Layout& a, DType precision);

/// Operands: a float32 matrix, and a bool for each of its rows.
Kernel nonzero_rows_kernel(const Layout& matrix);

/// Whether `count` floats that lie `stride` apart are all zero. It stops soon after one that is not.
bool are_zeros(const float* first, int64_t count, int64_t stride);

namespace reference {
Kernel matmul_kernel(const MatrixProduct& product);
}

}  // namespace ongrad
