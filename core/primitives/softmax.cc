#include "primitives/softmax.h"

#include <limits>

#include "primitives/differentiate.h"
#include "primitives/elementwise.h"
#include "primitives/reductions.h"
#include "program/program.h"

namespace ongrad {

TensorType SoftmaxGradient::infer(const Values& inputs) const { return inputs[0].type(); }

Value SoftmaxGradient::decompose(const Values& inputs) const {
  const Value y = inputs[0];
  const Value dy = inputs[1];
  return takes_log ? dy - exp(y) * reduce_sum(dy, {axis}) : y * (dy - reduce_sum(dy * y, {axis}));
}

TensorType Softmax::infer(const Values& inputs) const { return inputs[0].type(); }

Value Softmax::decompose(const Values& inputs) const {
  const Value shifted = inputs[0] - reduce_max(inputs[0], {axis});  // Keeps exp finite, and cancels in the result.
  const Value total = reduce_sum(exp(shifted), {axis});
  return takes_log ? shifted - log(total) : exp(shifted) / total;
}

void Softmax::vjp(Backward& backward) const {  // Uses only the output, so that the plan may reuse the input.
  backward.add(0, emit_or_decompose(SoftmaxGradient{axis, takes_log}, {backward.output(), backward.gradient()})[0]);
}

Value softmax(Value x, int64_t axis) { return emit(Softmax{normalize_axis(axis, x.rank()), false}, {x}); }
Value log_softmax(Value x, int64_t axis) { return emit(Softmax{normalize_axis(axis, x.rank()), true}, {x}); }

Value masked_softmax(Value x, int64_t axis, Value mask) {
  const Value is_empty = equal(reduce_max(mask, {axis}), -std::numeric_limits<double>::infinity());
  return select(is_empty, 0, softmax(select(is_empty, 0, x), axis));
}

Value with_masked_softmax(Value y) {
  const auto* made = made_by<Softmax>(y);
  if (made == nullptr || made->takes_log) return y;
  return masked_softmax(y.producer().inputs[0], made->axis, y.producer().inputs[0]);
}

bool is_softmax_of_rows(Value y) { return softmax_axis(y) == y.rank() - 1 && !made_by<Softmax>(y)->takes_log; }

std::optional<int64_t> softmax_axis(Value y) {
  const auto* made = made_by<Softmax>(y);
  return made != nullptr ? std::optional(made->axis) : std::nullopt;
}

}  // namespace ongrad
