// Running sums along contiguous rows.
#pragma once

#include "backends/cpu/kernel.h"
#include "base/layout.h"

namespace ongrad {

/// Operands: x, y.
Kernel cumulative_sum_kernel(const Layout& x);

}  // namespace ongrad
