// Reductions. Long ones are cut into chunks that the shape alone decides, and combined in order.
#pragma once

#include "backends/cpu/kernel.h"
#include "base/layout.h"
#include "primitives/reductions.h"

namespace ongrad {

/// Operands: input, output. The input is dense, and the output has its axes in the same order.
Kernel reduce_kernel(ReduceOp op, const Layout& input, const Axes& axes);

/// Writes two sums for each column, of the rows from `first` up to `end`. They are of one image, but count through all.
using SumsOfRows = std::function<void(void* const* operands, int64_t first, int64_t end, float* sums, float* products)>;
/// Operands: the inputs, then the two sums [images, columns], each over the `rows` of an image.
Kernel column_sums_kernel(int64_t images, int64_t rows, int64_t columns, size_t inputs, SumsOfRows sum_rows);

/// Operands: input, output. The output is one bool: whether all `count` elements, times `factor`, are finite.
Kernel all_finite_kernel(DType dtype, int64_t count, double factor);

/// Reduces a [rows, columns] block, whose rows lie `stride` apart, along one direction.
using ReduceLoop = void (*)(const void* block, int64_t rows, int64_t columns, int64_t stride, void* out);

struct ReduceLoops {
  ReduceLoop each_row;
  ReduceLoop each_column;
};

using AllFiniteLoop = bool (*)(const void* elements, int64_t count, double factor);

namespace reference {
ReduceLoops reduce_loops(ReduceOp op, DType dtype);
AllFiniteLoop all_finite_loop(DType dtype);
}  // namespace reference

namespace simd {
ReduceLoops reduce_loops(ReduceOp op);
AllFiniteLoop all_finite_loop();
}  // namespace simd

}  // namespace ongrad
