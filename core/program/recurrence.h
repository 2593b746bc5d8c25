#pragma once

#include <functional>

#include "kernels/recurrence.h"
#include "program/value.h"

namespace ongrad {

/// From the inputs that recurrence_kernel lists: the outputs of all steps, and the last memory.
/// `unrolled` must give the same from plain primitives. Second derivatives come from it.
Values fused_recurrence(const Recurrence& recurrence, const Values& inputs,
                        std::function<Values(const Values&)> unrolled);

}  // namespace ongrad
