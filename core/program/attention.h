#pragma once

#include "kernels/attention.h"
#include "program/value.h"

namespace ongrad {

/// From the inputs that attention_kernel lists, which are float32 and not empty.
Value fused_attention(const AttentionSettings& settings, const Values& inputs);

}  // namespace ongrad
