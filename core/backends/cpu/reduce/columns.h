// The sums and the backward pass of y = activation((x - center) * scale + shift) on float32 [images, rows, columns],
// with one of each for every column of every image. It works the activation out again from x, so y is never read.
#pragma once

#include "backends/cpu/kernel.h"
#include "primitives/batch_norm.h"

namespace ongrad {

/// g is what the gate passes of dy.
struct GatedColumns {
  int64_t images, rows, columns;
  Gate gate;
};

/// Operands: x, center; then the column sums of x - center, and of its square.
Kernel centered_sums_kernel(const GatedColumns& shape);
/// Operands: dy, x, scale, shift, center; then the column sums of g, and of g * (x - center).
Kernel gated_sums_kernel(const GatedColumns& shape);
/// Operands: the same, a slope and an offset; then g * scale + (x - center) * slope + offset.
Kernel gated_gradient_kernel(const GatedColumns& shape);

/// Some rows of one image. The operands begin at the first of them, or at that image's columns.
struct ColumnBlock {
  float* const* operands;
  int64_t rows, columns;
  float low, high;
};

using ColumnLoop = void (*)(const ColumnBlock&);

struct ColumnLoops {
  ColumnLoop centered_sums, gated_sums, gated_gradient;
};

namespace simd {
ColumnLoops column_loops(Gate::Kind kind);
}

}  // namespace ongrad
