#include "primitives/pooling.h"

#include "primitives/convolution.h"
#include "primitives/differentiate.h"
#include "program/program.h"

namespace ongrad {

TensorTypes Pool::infer(const Values& inputs) const {
  const bool spreads = pass == PoolPass::kSpread || pass == PoolPass::kSpreadToWinners;
  const Shape& from = inputs[0].shape();
  const Shape shape = image_shape(from.front(), spreads ? window.input : window.output, from.back());
  if (pass == PoolPass::kMax) return {{inputs[0].dtype(), shape}, {DType::kInt32, shape}};
  return {{inputs[0].dtype(), shape}};
}

Value Pool::adjoint(const Backward& backward) const {
  const Value dy = backward.gradient();
  switch (pass) {
    case PoolPass::kMax:
      return emit(Pool{PoolPass::kSpreadToWinners, window}, {dy, backward.output(1)});
    case PoolPass::kTakeWinners:
      return emit(Pool{PoolPass::kSpreadToWinners, window}, {dy, backward.input(1)});
    case PoolPass::kSpreadToWinners:
      return emit(Pool{PoolPass::kTakeWinners, window}, {dy, backward.input(1)});
    case PoolPass::kSum:
      return emit(Pool{PoolPass::kSpread, window}, {dy});
    default:
      return sum_pool(dy, window);
  }
}

void Pool::vjp(Backward& backward) const { backward.add(0, adjoint(backward)); }

MaxPooled max_pool(Value x, const Window& window) {
  const Values& outputs = emit_all(Pool{PoolPass::kMax, window}, {x});
  return {outputs[0], outputs[1]};
}

Value sum_pool(Value x, const Window& window) { return emit(Pool{PoolPass::kSum, window}, {x}); }

}  // namespace ongrad
