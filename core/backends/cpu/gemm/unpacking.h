// Widening some elements of a packed matrix to float32.
#pragma once

#include "backends/cpu/kernel.h"
#include "primitives/packing.h"

namespace ongrad {

/// Where a call has the operands of a packing.
struct PackedOperands {
  const std::byte* bytes;
  const float *scales, *zero_points;

  /// The scales are operand `parameters`, and the zero points follow them.
  PackedOperands(const Packing& packing, const KernelCall& call, size_t bytes, size_t parameters)
      : bytes(call.operand<std::byte>(bytes)),
        scales(packing.has_scales ? call.operand<float>(parameters) : nullptr),
        zero_points(packing.has_zero_points ? call.operand<float>(parameters + 1) : nullptr) {}
};

struct MatrixTile {
  int64_t first_row, rows, first_column, columns;
};

/// Writes the tile's rows one after the other.
using UnpackLoop = void (*)(const Packing&, const PackedOperands&, const MatrixTile&, float* to);

/// Operands: those of the primitive. `rows` is that of the result.
Kernel unpack_kernel(const Unpack& unpack, int64_t rows);

namespace simd {
UnpackLoop unpack_loop();
}

}  // namespace ongrad
