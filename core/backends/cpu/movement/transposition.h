// A copy of floats whose source and target are contiguous along different axes. Short axes, such as a
// filter's taps, are joined with their neighbours, so that both sides use whole cache lines.
#pragma once

#include <optional>
#include <vector>

#include "backends/cpu/kernel.h"
#include "base/layout.h"

namespace ongrad {

struct CopyAxis {
  int64_t size, from, to;  // the last two are strides
};

/// to[row_offsets[r] + c] = from[column_offsets[c] + r]
struct TransposedBlock {
  const float* from;
  float* to;
  const int64_t *row_offsets, *column_offsets;
  int64_t rows, columns;
};

using TransposeLoop = void (*)(const TransposedBlock&);

class Transposition {
 public:
  /// None if the copy is of another kind.
  static std::optional<Transposition> of(std::vector<CopyAxis> axes);
  void operator()(const KernelCall& call, const float* from, float* to) const;

 private:
  Shape row_offsets_{0}, column_offsets_{0};
  Shape outer_;
  Strides outer_from_, outer_to_;
  TransposeLoop loop_ = nullptr;
};

namespace simd {
TransposeLoop transpose_loop();
}

}  // namespace ongrad
