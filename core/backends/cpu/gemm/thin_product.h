// A matrix product with so few rows that packing B would cost more than multiplying by it. B is read where it lies.
#pragma once

#include "backends/cpu/gemm/matmul.h"

namespace ongrad {

bool is_thin(const MatrixProduct& product);
Kernel thin_product_kernel(const MatrixProduct& product);

/// One row of C, for some of its columns. `b_stride` is that of the axis along which B is not contiguous.
struct ThinRow {
  const float *a, *b, *bias;
  float* c;
  int64_t depth, columns, b_stride;
};

struct ThinLoops {
  void (*by_columns)(const ThinRow&);  // for a B that is contiguous along the depth
  void (*by_rows)(const ThinRow&);
};

namespace simd {
ThinLoops thin_loops();
}

}  // namespace ongrad
