// Softmax and normalization along contiguous rows of float32, each row while it is in the cache.
#pragma once

#include "backends/cpu/kernel.h"

namespace ongrad {

enum class RowPass {
  kSoftmax,              // Operands: x, y.
  kSoftmaxGradient,      // Operands: y, dy, dx.
  kLogSoftmax,           // As kSoftmax.
  kLogSoftmaxGradient,   // As kSoftmaxGradient.
  kStandardize,          // Operands: x, y, and 1 / the deviation of each row.
  kStandardizeGradient,  // Operands: y, dy, 1 / the deviation, dx.
  kRescale,              // As kStandardize, with no centring.
  kRescaleGradient,
};

Kernel row_kernel(RowPass pass, int64_t rows, int64_t columns, double epsilon = 0);

/// Works on the rows from `first` up to `end`. The output may be any input of its size.
using RowLoop = void (*)(void* const* operands, int64_t first, int64_t end, int64_t columns, float epsilon);

namespace simd {
RowLoop row_loop(RowPass pass);
}

}  // namespace ongrad
