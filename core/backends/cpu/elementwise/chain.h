// Runs a chain of element-wise operations tile by tile, so that intermediates stay in the L1 cache.
#pragma once

#include <vector>

#include "backends/cpu/elementwise/element_loop.h"
#include "backends/cpu/kernel.h"
#include "base/layout.h"
#include "plan/element_chain.h"

namespace ongrad {

/// Operands: the sources, then the links that are outputs.
Kernel elementwise_kernel(const ElementChain& chain);

}  // namespace ongrad
