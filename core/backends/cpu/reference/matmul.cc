#include "backends/cpu/gemm/matmul.h"

#include <Eigen/Core>

namespace ongrad::reference {
namespace {

// Eigen multiplies blocks of a bounded size without touching the heap.
constexpr int kBlockSize = 32;

template <class T>
using Block = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor, kBlockSize, kBlockSize>;

template <class T>
Block<T> read_block(const T* first, int64_t rows, int64_t columns, int64_t row_stride, int64_t column_stride) {
  return Block<T>::NullaryExpr(rows, columns,
                               [&](int64_t i, int64_t j) { return first[i * row_stride + j * column_stride]; });
}

template <class T>
void multiply_block(const MatrixProduct& p, const KernelCall& call, int64_t batch, int64_t row, int64_t column) {
  const T* a = call.operand<T>(0) + offset_at(batch, p.batch, p.a_batch_strides) + row * p.a_row_stride;
  const T* b = call.operand<T>(1) + offset_at(batch, p.batch, p.b_batch_strides) + column * p.b_column_stride;
  const int64_t rows = std::min<int64_t>(kBlockSize, p.rows - row);
  const int64_t columns = std::min<int64_t>(kBlockSize, p.columns - column);
  Block<T> sum =
      p.has_bias ? read_block(call.operand<T>(2) + column, rows, columns, 0, 1) : Block<T>::Zero(rows, columns);
  for (int64_t k = 0; k < p.depth; k += kBlockSize) {
    const int64_t depth = std::min<int64_t>(kBlockSize, p.depth - k);
    sum.noalias() += read_block(a + k * p.a_depth_stride, rows, depth, p.a_row_stride, p.a_depth_stride) *
                     read_block(b + k * p.b_depth_stride, depth, columns, p.b_depth_stride, p.b_column_stride);
  }
  T* c = call.operand<T>(p.has_bias ? 3 : 2) + (batch * p.rows + row) * p.columns + column;
  for (int64_t i = 0; i < rows; ++i) std::copy_n(&sum(i, 0), columns, c + i * p.columns);
}

}  // namespace

Kernel matmul_kernel(const MatrixProduct& p) {
  const auto multiply = visit_float(p.dtype, []<class T>(T) { return multiply_block<T>; });
  return {[=](const KernelCall& call) {
    const int64_t down = ceil_div(p.rows, kBlockSize);
    const int64_t across = ceil_div(p.columns, kBlockSize);
    call.for_each_range(p.batches * down * across, p.depth * kBlockSize, [&](int64_t begin, int64_t end) {
      for (int64_t i = begin; i < end; ++i) {
        multiply(p, call, i / (down * across), i / across % down * kBlockSize, i % across * kBlockSize);
      }
    });
  }};
}

}  // namespace ongrad::reference
