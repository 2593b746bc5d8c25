// Pooling over channels-last images. Padding takes no part.
#pragma once

#include "primitives/window.h"
#include "program/value.h"

namespace ongrad {

enum class PoolPass {
  kMax,              // Operands: x, y, winners. The first of equal maxima wins, and NaN beats every number.
  kSum,              // Operands: x, y.
  kSpread,           // Operands: dy, dx. The adjoint of kSum.
  kTakeWinners,      // Operands: x, winners, y.
  kSpreadToWinners,  // Operands: dy, winners, dx. The adjoint of kTakeWinners.
};

struct MaxPooled {
  Value maxima;
  Value winners;  // int32: which pixel of its image each maximum came from
};

MaxPooled max_pool(Value x, const Window& window);
Value sum_pool(Value x, const Window& window);

// The primitives.

struct Pool {
  PoolPass pass;
  Window window;

  bool operator==(const Pool&) const = default;
  TensorTypes infer(const Values& inputs) const;
  Value adjoint(const Backward& backward) const;
  void vjp(Backward& backward) const;
};

}  // namespace ongrad
