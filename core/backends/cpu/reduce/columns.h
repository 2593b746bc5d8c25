// The backward pass of y = activation(x * scale + offset) on float32 [rows, columns], with one scale and offset for
// each column. It works out from x where the activation let y through, so neither y nor its input is read.
#pragma once

#include "backends/cpu/kernel.h"

namespace ongrad {

/// g is dy where x * scale + offset is from `low` to `high`, and elsewhere 0.
struct GatedColumns {
  int64_t rows, columns;
  float low, high;
};

/// Operands: dy, x, scale, offset, center; then the column sums of g, and of g * (x - center).
Kernel gated_sums_kernel(const GatedColumns& shape);
/// Operands: dy, x, scale, offset, slope, shift; then g * scale + x * slope + shift.
Kernel gated_gradient_kernel(const GatedColumns& shape);

/// Over the rows from `first` up to `end`.
struct ColumnLoops {
  void (*sums)(const GatedColumns&, void* const* operands, int64_t first, int64_t end, float* sums, float* products);
  void (*gradient)(const GatedColumns&, void* const* operands, int64_t first, int64_t end);
};

namespace simd {
ColumnLoops column_loops();
}

}  // namespace ongrad
