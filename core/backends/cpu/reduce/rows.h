// Softmax and normalization along rows of float32, each row while it is in the cache.
#pragma once

#include "backends/cpu/kernel.h"
#include "base/layout.h"

namespace ongrad {

enum class RowPass {
  kSoftmax,              // Operands: x, y.
  kSoftmaxGradient,      // Operands: y, dy, dx.
  kLogSoftmax,           // As kSoftmax.
  kLogSoftmaxGradient,   // As kSoftmaxGradient.
  kTotals,               // Operands: those of SoftmaxTotals.
  kTotalsGradient,       // Operands: those of SoftmaxTotalsGradient.
  kStandardize,          // Operands: x, y, and 1 / the deviation of each row.
  kStandardizeGradient,  // Operands: y, dy, 1 / the deviation, dx.
  kRescale,              // As kStandardize, with no centring.
  kRescaleGradient,
};

Kernel row_kernel(RowPass pass, int64_t rows, int64_t columns, double epsilon = 0);

/// Along any axis of a dense tensor, whose order the result has. The first four passes take it; `dy` has any strides.
Kernel softmax_kernel(RowPass pass, int64_t axis, const Layout& first, const Layout* dy);

/// A softmax or its gradient down `count` columns of [extent, stride]. `dy` may be the output.
using AcrossLoop = void (*)(const float* first, const float* dy, float* out, int64_t extent, int64_t stride,
                            int64_t count);

/// Works on the rows from `first` up to `end`. The output may be any input of its size.
using RowLoop = void (*)(void* const* operands, int64_t first, int64_t end, int64_t columns, float epsilon);

namespace simd {
RowLoop row_loop(RowPass pass);
AcrossLoop across_loop(RowPass pass);
}  // namespace simd

}  // namespace ongrad
