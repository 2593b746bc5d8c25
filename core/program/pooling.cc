#include "program/pooling.h"

#include "kernels/pool.h"
#include "program/convolution.h"
#include "program/differentiate.h"
#include "program/program.h"

namespace ongrad {
namespace {

struct Pool {
  PoolPass pass;
  Window window;

  bool operator==(const Pool&) const = default;

  TensorTypes infer(const Values& inputs) const {
    const bool spreads = pass == PoolPass::kSpread || pass == PoolPass::kSpreadToWinners;
    const Shape& from = inputs[0].shape();
    const Shape shape = image_shape(from.front(), spreads ? window.input : window.output, from.back());
    if (pass == PoolPass::kMax) return {{inputs[0].dtype(), shape}, {DType::kInt32, shape}};
    return {{inputs[0].dtype(), shape}};
  }

  Kernel kernel(const Layouts& inputs, const Layouts&) const {
    return pool_kernel(pass, inputs[0].dtype, window, inputs[0].shape.front(), inputs[0].shape.back());
  }

  Value adjoint(const Backward& backward) const {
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

  void vjp(Backward& backward) const { backward.add(0, adjoint(backward)); }
};

}  // namespace

MaxPooled max_pool(Value x, const Window& window) {
  const Values& outputs = emit_all(Pool{PoolPass::kMax, window}, {x});
  return {outputs[0], outputs[1]};
}

Value sum_pool(Value x, const Window& window) { return emit(Pool{PoolPass::kSum, window}, {x}); }

}  // namespace ongrad
