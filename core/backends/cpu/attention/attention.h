// softmax(scale * q k' + mask) v, one head and one block of queries at a time. The weights stay in the cache and are
// never stored: the gradient computes them again. Keys past the last that a block's mask lets through are skipped.
#pragma once

#include "backends/cpu/kernel.h"
#include "base/layout.h"
#include "primitives/attention.h"

namespace ongrad {

/// Operands: q [batch..., queries, size], k [batch..., keys, size], v [batch..., keys, width], the mask
/// [batch..., queries, keys] if there is one; then the result. The last axes of the mask and the result have stride 1.
Kernel attention_kernel(const AttentionSettings& settings, const Layouts& inputs, const Layouts& outputs);

/// Operands: the same inputs and the result's gradient; then the gradients of q, k and v, each with a last stride of 1.
Kernel attention_gradient_kernel(const AttentionSettings& settings, const Layouts& inputs, const Layouts& outputs);

}  // namespace ongrad
