#pragma once

#include "kernels/kernel.h"
#include "program/value.h"

namespace ongrad {

/// A result that no gradient passes through, from a plain loop. Its operands are row-major: the inputs, then the
/// result.
Value computed(const Values& inputs, TensorType result, std::function<void(const KernelCall&)> loop);

}  // namespace ongrad
