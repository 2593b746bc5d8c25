// Several element-wise operations as one step, whose intermediates need not reach memory.
#pragma once

#include <vector>

#include "base/layout.h"
#include "primitives/element_op.h"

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

}  // namespace ongrad
