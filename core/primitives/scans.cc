#include "primitives/scans.h"

#include "primitives/assembly.h"
#include "primitives/differentiate.h"
#include "primitives/elementwise.h"
#include "primitives/reductions.h"
#include "program/program.h"

namespace ongrad {
namespace {

Value scan_by_doubling(Value x, int64_t axis, Value (*combine)(Value, Value)) {
  const int64_t size = x.dim(axis);
  for (int64_t span = 1; span < size; span *= 2)
    x = concat({part(x, axis, 0, span), combine(part(x, axis, span, size - span), part(x, axis, 0, size - span))},
               axis);
  return x;
}

}  // namespace

TensorType CumulativeSum::infer(const Values& inputs) const { return inputs[0].type(); }

void CumulativeSum::vjp(Backward& backward) const {
  backward.add(0, flip(cumulative_sum(flip(backward.gradient(), -1), -1), -1));
}

Value cumulative_sum(Value x, int64_t axis) {
  return move_axis(emit(CumulativeSum{}, {move_axis(x, axis, -1)}), -1, axis);
}

/// Unlike a division by the elements, doubling has the right gradient at zeros.
Value cumulative_product(Value x, int64_t axis) {
  return scan_by_doubling(x, axis, [](Value a, Value b) { return a * b; });
}

Value cumulative_log_sum_exp(Value x, int64_t axis) {
  return scan_by_doubling(x, axis, [](Value a, Value b) { return entry(log_sum_exp(stack({a, b}, 0), {0}), 0, 0); });
}

}  // namespace ongrad
