// Runs a chain of element-wise operations tile by tile, so that intermediates stay in the L1 cache.
#pragma once

#include <vector>

#include "base/layout.h"
#include "kernels/element_op.h"
#include "kernels/kernel.h"

namespace ongrad {

inline constexpr size_t kMaxChainValues = 64;  // sources and links together

struct ElementChain {
  struct Link {
    ElementOp op;
    DType result;
    std::vector<size_t> arguments;  // Sources are numbered first, then links.
    bool is_output;
  };

  int64_t count = 0;
  /// A row-major walk of each gives its elements in the order in which the outputs are stored.
  Layouts sources;
  std::vector<Link> links;
};

/// Operands: the sources, then the links that are outputs.
Kernel elementwise_kernel(const ElementChain& chain);

}  // namespace ongrad
