#include "program/reductions.h"

#include "base/broadcast.h"
#include "kernels/reduce.h"
#include "program/differentiate.h"
#include "program/elementwise.h"
#include "program/program.h"
#include "program/views.h"

namespace ongrad {
namespace {

struct Reduce {
  ReduceOp op;
  Axes axes;

  bool operator==(const Reduce&) const = default;
  TensorType infer(const Values& inputs) const {
    TensorType type = inputs[0].type();
    for (const int64_t axis : axes) type.shape[axis] = 1;
    return type;
  }
  bool accepts(size_t, const Layout& input) const { return input.is_dense(); }
  Axes output_order(const Layouts& inputs) const { return inputs[0].axis_order(); }
  Kernel kernel(const Layouts& inputs, const Layouts&) const { return reduce_kernel(op, inputs[0], axes); }
  void vjp(Backward& backward) const {
    const Value x = backward.input(0);
    if (op == ReduceOp::kSum) return backward.add(0, broadcast_to(backward.gradient(), x.shape()));
    const Value wins = equal(x, backward.output());  // Ties share the gradient evenly.
    backward.add(0, select(wins, backward.gradient() / reduce_sum(cast(wins, x.dtype()), axes), 0));
  }
};

Value reduce(ReduceOp op, Value x, const Axes& axes) {
  Axes effective = normalize_axes(axes, x.rank());
  std::erase_if(effective, [&](int64_t axis) { return x.shape()[axis] == 1; });
  return effective.empty() ? x : emit(Reduce{op, effective}, {x});
}

}  // namespace

Value reduce_sum(Value x, const Axes& axes) { return reduce(ReduceOp::kSum, x, axes); }
Value reduce_max(Value x, const Axes& axes) { return reduce(ReduceOp::kMax, x, axes); }
Value reduce_min(Value x, const Axes& axes) { return reduce(ReduceOp::kMin, x, axes); }

Value reduce_mean(Value x, const Axes& axes) {
  Shape reduced;
  for (const int64_t axis : normalize_axes(axes, x.rank())) reduced.push_back(x.shape()[axis]);
  // An unknown count only arises where just the result's shape matters.
  return reduce_sum(x, axes) / static_cast<double>(element_count(reduced));
}

Value sum_to(Value x, const Shape& shape) {
  return reshape(reduce_sum(x, broadcast_gradient_axes(shape, x.shape()).first), shape);
}

}  // namespace ongrad
