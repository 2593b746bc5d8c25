// Pooling over channels-last images. Padding takes no part.
#pragma once

#include "kernels/window.h"
#include "program/value.h"

namespace ongrad {

struct MaxPooled {
  Value maxima;
  Value winners;  // int32: which pixel of its image each maximum came from
};

MaxPooled max_pool(Value x, const Window& window);
Value sum_pool(Value x, const Window& window);

}  // namespace ongrad
