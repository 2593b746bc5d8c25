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

Value product_of(MatMul kind, Value a, Value b, Value bias) {
  const bool fits = a.dtype() == b.dtype() && a.rank() > 0 && b.rank() > 0 &&
                    may_equal(a.shape().back(), b.shape()[std::max<int64_t>(b.rank() - 2, 0)]);
  require(fits, "cannot multiply ", a.type(), " by ", b.type());
  if (b.rank() == 1) return squeeze(product_of(kind, a, unsqueeze(b, {1}), bias), {-1});
  if (a.rank() == 1) return squeeze(product_of(kind, unsqueeze(a, {0}), b, bias), {-2});
  if (!is_float(a.dtype())) {  // Slow, but exact.
    const Value product = squeeze(reduce_sum(unsqueeze(a, {-1}) * unsqueeze(b, {-3}), {-2}), {-2});
    return bias ? product + bias : product;
  }
  if (a.rank() > 2 && b.rank() == 2) {  // One tall product, which also sums the gradient of b as it goes.
    Shape shape = a.shape();
    shape.back() = b.shape().back();
    return reshape(product_of(kind, reshape(a, {a.extent(0, a.rank() - 1), a.shape().back()}), b, bias), shape);
  }
  const Shape batch = broadcast_shapes(batch_of(a), batch_of(b));
  Values inputs{with_batch(a, batch), with_batch(b, batch)};
  if (bias) inputs.push_back(broadcast_to(bias, {b.shape().back()}));
  return emit(kind, std::move(inputs));
}

/// Each of a, b and any bias, which are the first inputs.
void add_product_gradients(Backward& backward, bool has_bias) {
  const Value a = backward.input(0);
  const Value b = backward.input(1);
  const Value dy = backward.gradient();
  if (has_bias) backward.add(2, sum_to(dy, {dy.dim(-1)}));
  // Padding, and whatever else the loss does not see, has a gradient of exactly zero.
  const Value is_nonzero = PartialMatMul::suits(a, b) ? emit(NonzeroRows{}, {dy}) : Value();
  const auto product = [&](Value left, Value right, ProductAxis axis) {
    return is_nonzero ? emit(PartialMatMul{axis}, {left, right, is_nonzero}) : emit(MatMul{}, {left, right});
  };
  // Each is stored the way its operand is, so that the gradient of a transposed weight needs no copy.
  backward.add(1, has_swapped_last_axes(b) ? swap_last_axes(product(swap_last_axes(dy), a, ProductAxis::kDepth))
                                           : product(swap_last_axes(a), dy, ProductAxis::kDepth));
  backward.add(0, has_swapped_last_axes(a) ? swap_last_axes(emit(MatMul{}, {b, swap_last_axes(dy)}))
                                           : product(dy, swap_last_axes(b), ProductAxis::kRows));
}

}  // namespace

TensorType MatMul::infer(const Values& inputs) const {
  TensorType type = inputs[0].type();
  type.shape.back() = inputs[1].shape().back();
  return type;
}

void MatMul::vjp(Backward& backward) const { add_product_gradients(backward, backward.inputs().size() == 3); }

Value IntegerMatMul::decompose(const Values& inputs) const {
  constexpr int64_t kExactDepth = 256;  // Sums of so many stay below 2^24.
  const int64_t depth = inputs[0].dim(-1);
  Value total;
  for (int64_t first = 0; first == 0 || first < depth; first += kExactDepth) {
    const int64_t size = std::min(kExactDepth, depth - first);
    const Value sums =
        cast(matmul(part(inputs[0], -1, first, size), part(inputs[1], inputs[1].rank() > 1 ? -2 : 0, first, size)),
             DType::kFloat64);
    total = total ? total + sums : sums;
  }
  return total;
}

void IntegerMatMul::vjp(Backward& backward) const { backward.add(2, cast(backward.gradient(), DType::kFloat32)); }

bool PartialMatMul::suits(Value a, Value b) {
  return a.rank() == 2 && has_kernel(PartialMatMul{ProductAxis::kRows}, {a, b}) && a.shape()[0] >= 32 &&
         std::min(b.shape()[0], b.shape()[1]) >= 32;
}

TensorType PartialMatMul::infer(const Values& inputs) const { return MatMul().infer(inputs); }

Value PartialMatMul::decompose(const Values& inputs) const {
  return emit(MatMul{}, {inputs.begin(), inputs.end() - 1});
}

void PartialMatMul::vjp(Backward& backward) const { add_product_gradients(backward, backward.inputs().size() == 4); }

TensorType NonzeroRows::infer(const Values& inputs) const { return {DType::kBool, {inputs[0].shape()[0]}}; }

Value NonzeroRows::decompose(const Values& inputs) const {
  return squeeze(reduce_max(logical_not(equal(inputs[0], 0)), {1}), {1});
}

Value matmul(Value a, Value b, Value bias) { return product_of(MatMul{}, a, b, bias); }
Value precise_matmul(Value a, Value b) { return product_of(MatMul{true}, a, b, {}); }
Value integer_matmul(Value a, Value b) { return emit(IntegerMatMul{}, {a, b, matmul(a, b)}); }

Values factors_of(Value y) {
  const Values& inputs = y.producer().inputs;
  return made_by<MatMul>(y) != nullptr && !made_by<MatMul>(y)->is_precise && inputs.size() == 2 ? inputs : Values();
}

Value with_bias(Value y, Value bias) {
  const Values factors = factors_of(y);
  const bool fits = !factors.empty() && bias.shape() == Shape{y.shape().back()};
  return fits ? emit(MatMul{}, {factors[0], factors[1], bias}) : Value();
}

}  // namespace ongrad
