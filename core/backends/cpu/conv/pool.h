// Pooling and its adjoint, over contiguous, channels-last images. A winner is the int32 index, within its image,
// of the input pixel that gave a maximum; winners have the shape of the pooled output.
#pragma once

#include <span>

#include "backends/cpu/kernel.h"
#include "primitives/pooling.h"
#include "primitives/window.h"

namespace ongrad {

Kernel pool_kernel(PoolPass pass, DType dtype, const Window& window, int64_t images, int64_t channels);

/// One line of target pixels. Every pass gathers: target pixel j reads source pixel `row + column` for each of
/// `rows` and each of `columns[column_starts[j]]` up to `columns[column_starts[j + 1]]`.
struct PoolLine {
  const void* source;  // the image
  void* target;        // the image
  int32_t* winners;    // the image
  std::span<const int32_t> rows;
  const int32_t* column_starts;
  const int32_t* columns;
  int64_t first_pixel, width, channels;

  std::span<const int32_t> columns_of(int64_t j) const {
    return {columns + column_starts[j], columns + column_starts[j + 1]};
  }
};

using PoolLoop = void (*)(const PoolLine&);

namespace reference {
PoolLoop pool_loop(PoolPass pass, DType dtype);
}

namespace simd {
PoolLoop pool_loop(PoolPass pass);
}

}  // namespace ongrad
