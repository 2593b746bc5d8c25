// Attention, one head and one block of queries at a time. The weights stay in the cache and are never stored: the
// gradient computes them again. It skips the keys past the last that a block's masks let through, and the queries at
// either end that are not wanted or whose gradient is zero.
#pragma once

#include "backends/cpu/kernel.h"
#include "base/layout.h"
#include "primitives/attention.h"

namespace ongrad {

/// Operands: those of the primitive. The last axes of the masks and of the result have stride 1.
Kernel attention_kernel(const AttentionSettings& settings, const Layouts& inputs, const Layouts& outputs,
                        DType precision);

/// Operands: the same inputs and the result's gradient; then the gradients of q, k and v, each with a last stride of 1.
Kernel attention_gradient_kernel(const AttentionSettings& settings, const Layouts& inputs, const Layouts& outputs,
                                 DType precision);

}  // namespace ongrad
