#include "primitives/reductions.h"

#include <limits>

#include "base/broadcast.h"
#include "base/error.h"
#include "primitives/assembly.h"
#include "primitives/differentiate.h"
#include "primitives/elementwise.h"
#include "primitives/views.h"
#include "program/program.h"

namespace ongrad {
namespace {

Value reduce(ReduceOp op, Value x, const Axes& axes) {
  Axes effective = normalize_axes(axes, x.rank());
  std::erase_if(effective, [&](int64_t axis) { return x.shape()[axis] == 1; });
  return effective.empty() ? x : emit(Reduce{op, effective}, {x});
}

}  // namespace

TensorType Reduce::infer(const Values& inputs) const {
  TensorType type = inputs[0].type();
  for (const int64_t axis : axes) type.shape[axis] = 1;
  return type;
}

void Reduce::vjp(Backward& backward) const {
  const Value x = backward.input(0);
  if (op == ReduceOp::kSum) return backward.add(0, broadcast_to(backward.gradient(), x.shape()));
  const Value wins = equal(x, backward.output());  // Ties share the gradient evenly.
  backward.add(0, select(wins, backward.gradient() / reduce_sum(cast(wins, x.dtype()), axes), 0));
}

Value reduce_sum(Value x, const Axes& axes) { return reduce(ReduceOp::kSum, x, axes); }
Value reduce_max(Value x, const Axes& axes) { return reduce(ReduceOp::kMax, x, axes); }
Value reduce_min(Value x, const Axes& axes) { return reduce(ReduceOp::kMin, x, axes); }

Value reduce_mean(Value x, const Axes& axes) {
  Shape reduced;
  for (const int64_t axis : normalize_axes(axes, x.rank())) reduced.push_back(x.shape()[axis]);
  // An unknown count only arises where just the result's shape matters.
  return reduce_sum(x, axes) / static_cast<double>(element_count(reduced));
}

/// By halves, which unlike a division by the elements has the right gradient at zeros.
Value reduce_product(Value x, const Axes& axes) {
  for (const int64_t axis : normalize_axes(axes, x.rank())) {
    while (x.dim(axis) != 1) {
      const int64_t half = std::max<int64_t>(ceil_div(x.dim(axis), 2), 1);
      x = with_length(x, axis, 2 * half, 1);
      x = part(x, axis, 0, half) * part(x, axis, half, half);
    }
  }
  return x;
}

Value log_sum_exp(Value x, const Axes& axes) {
  const Value largest = stop_gradient(reduce_max(x, axes));
  const Value shift = select(less(abs(largest), std::numeric_limits<double>::infinity()), largest, 0);
  return log(reduce_sum(exp(x - shift), axes)) + shift;
}

Value norm(Value x, const Axes& axes, int64_t order) {
  return root(reduce_sum(magnitude_to_the(x, order), axes), order);
}

Value magnitude_to_the(Value x, int64_t order) {
  require(order >= 1, "p is ", order, "; expected 1 or more");
  return order == 1 ? abs(x) : order == 2 ? x * x : pow(abs(x), static_cast<double>(order));
}

Value root(Value x, int64_t order) {
  if (order == 1) return x;
  const Value is_zero = equal(x, 0);
  const Value safe = select(is_zero, 1, x);
  return select(is_zero, 0, order == 2 ? sqrt(safe) : pow(safe, 1 / static_cast<double>(order)));
}

Value sum_to(Value x, const Shape& shape) {
  return reshape(reduce_sum(x, broadcast_gradient_axes(shape, x.shape()).first), shape);
}

}  // namespace ongrad
