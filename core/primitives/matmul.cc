#include "primitives/matmul.h"

#include "base/broadcast.h"
#include "base/error.h"
#include "primitives/differentiate.h"
#include "primitives/elementwise.h"
#include "primitives/reductions.h"
#include "primitives/views.h"
#include "program/program.h"

namespace ongrad {
namespace {

Shape batch_of(Value x) { return {x.shape().begin(), x.shape().end() - 2}; }

Value with_batch(Value x, Shape batch) {
  batch.insert(batch.end(), x.shape().end() - 2, x.shape().end());
  return broadcast_to(x, batch);
}

}  // namespace

TensorType MatMul::infer(const Values& inputs) const {
  TensorType type = inputs[0].type();
  type.shape.back() = inputs[1].shape().back();
  return type;
}

/// left * right, stored the way `operand` is, so that the gradient of a transposed weight needs no copy.
Value MatMul::product_like(Value operand, Value left, Value right) {
  if (!has_swapped_last_axes(operand)) return emit(MatMul{}, {left, right});
  return swap_last_axes(emit(MatMul{}, {swap_last_axes(right), swap_last_axes(left)}));
}

void MatMul::vjp(Backward& backward) const {
  const Value a = backward.input(0);
  const Value b = backward.input(1);
  const Value dy = backward.gradient();
  if (backward.inputs().size() == 3) {
    backward.add(2, sum_to(dy, {dy.dim(-1)}));
  }
  backward.add(1, product_like(b, swap_last_axes(a), dy));
  backward.add(0, product_like(a, dy, swap_last_axes(b)));
}

Value matmul(Value a, Value b, Value bias) {
  const bool fits = a.dtype() == b.dtype() && a.rank() > 0 && b.rank() > 0 &&
                    may_equal(a.shape().back(), b.shape()[std::max<int64_t>(b.rank() - 2, 0)]);
  require(fits, "cannot multiply ", a.type(), " by ", b.type());
  if (b.rank() == 1) return squeeze(matmul(a, unsqueeze(b, {1}), bias), {-1});
  if (a.rank() == 1) return squeeze(matmul(unsqueeze(a, {0}), b, bias), {-2});
  if (!is_float(a.dtype())) {  // Slow, but exact.
    const Value product = squeeze(reduce_sum(unsqueeze(a, {-1}) * unsqueeze(b, {-3}), {-2}), {-2});
    return bias ? product + bias : product;
  }
  if (a.rank() > 2 && b.rank() == 2) {  // One tall product, which also sums the gradient of b as it goes.
    Shape shape = a.shape();
    shape.back() = b.shape().back();
    return reshape(matmul(reshape(a, {a.extent(0, a.rank() - 1), a.shape().back()}), b, bias), shape);
  }
  const Shape batch = broadcast_shapes(batch_of(a), batch_of(b));
  Values inputs{with_batch(a, batch), with_batch(b, batch)};
  if (bias) inputs.push_back(broadcast_to(bias, {b.shape().back()}));
  return emit(MatMul{}, std::move(inputs));
}

Values factors_of(Value y) {
  const Values& inputs = y.producer().inputs;
  return made_by<MatMul>(y) != nullptr && inputs.size() == 2 ? inputs : Values();
}

Value with_bias(Value y, Value bias) {
  const Values factors = factors_of(y);
  const bool fits = !factors.empty() && bias.shape() == Shape{y.shape().back()};
  return fits ? emit(MatMul{}, {factors[0], factors[1], bias}) : Value();
}

}  // namespace ongrad
