// The kernels of checks. None throws: the last operand of each is the CheckStatus that it sets.
#pragma once

#include "backends/cpu/kernel.h"
#include "base/layout.h"

namespace ongrad {

/// Operands: the flags, and the values to report unless those are the flags; an empty output; the status.
Kernel first_false_kernel(const Layouts& inputs);
/// Operands: two tensors, an empty output, the status.
Kernel guard_kernel(size_t bytes);
/// Operands: the indices, the same counted from the front, the status.
Kernel index_check_kernel(int64_t extent, int64_t count);

}  // namespace ongrad
