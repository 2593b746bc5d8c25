// Converting elements between dtypes, on the host.
#pragma once

#include <cstdint>

#include "base/dtype.h"

namespace ongrad {

/// Arguments that the operation does not have are ignored. `out` may be one of the arguments.
using ElementLoop = void (*)(void* out, const void* a, const void* b, const void* c, int64_t count);

ElementLoop cast_loop(DType from, DType to);

}  // namespace ongrad
