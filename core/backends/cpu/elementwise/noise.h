// Random numbers from a counter, so that they do not depend on the number of threads.
#pragma once

#include "backends/cpu/kernel.h"

namespace ongrad {

/// Operands: the key, and `count` floats from 0 up to 1.
Kernel noise_kernel(uint64_t stream, int64_t count);

}  // namespace ongrad
