#include "backends/cpu/elementwise/element_loop.h"

#include "backends/cpu/isa.h"

namespace ongrad {

ElementLoop element_loop(ElementOp op, DType argument, DType result) {
  if (op == ElementOp::kCast) return cast_loop(argument, result);
  const ElementLoop tuned = is_tuned(argument) ? simd::element_loop(op) : nullptr;
  return tuned != nullptr ? tuned : reference::element_loop(op, argument);
}

}  // namespace ongrad
