#include "backends/cpu/gemm/thin_product.h"

namespace ongrad {

bool is_thin(const MatrixProduct& product) {
  return product.rows <= 3 && product.depth >= 64 && product.a_depth_stride == 1 &&
         (product.b_depth_stride == 1 || product.b_column_stride == 1);
}

Kernel thin_product_kernel(const MatrixProduct& product) {
  const bool by_columns = product.b_depth_stride == 1;
  const auto loop = by_columns ? simd::thin_loops().by_columns : simd::thin_loops().by_rows;
  const int64_t width = by_columns ? 16 : 128;
  const int64_t strips = ceil_div(product.columns, width);
  return {[=, p = product](const KernelCall& call) {
    call.for_each_range(p.batches * strips, p.depth * std::min(width, p.columns), [&](int64_t begin, int64_t end) {
      for (int64_t i = begin * p.rows; i < end * p.rows; ++i) {
        const int64_t row = i % p.rows;
        const int64_t column = i / p.rows % strips * width;
        const int64_t batch = i / p.rows / strips;
        loop({.a = call.operand<float>(0) + offset_at(batch, p.batch, p.a_batch_strides) + row * p.a_row_stride,
              .b = call.operand<float>(1) + offset_at(batch, p.batch, p.b_batch_strides) + column * p.b_column_stride,
              .bias = p.has_bias ? call.operand<float>(2) + column : nullptr,
              .c = call.operand<float>(p.has_bias ? 3 : 2) + (batch * p.rows + row) * p.columns + column,
              .depth = p.depth,
              .columns = std::min(width, p.columns - column),
              .b_stride = by_columns ? p.b_column_stride : p.b_depth_stride});
      }
    });
  }};
}

}  // namespace ongrad
