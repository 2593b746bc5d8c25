#include "primitives/softmax.h"

#include <limits>

#include "primitives/differentiate.h"
#include "primitives/elementwise.h"
#include "primitives/indexing.h"
#include "primitives/reductions.h"
#include "primitives/views.h"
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

TensorType SoftmaxTotalsGradient::infer(const Values& inputs) const { return inputs[0].type(); }

Value SoftmaxTotalsGradient::decompose(const Values& in) const {
  const Value is_label = equal(iota(in[0].program(), in[0].dim(-1)), in[1]);
  const Value shifted = select(less(in[1], 0), -std::numeric_limits<double>::infinity(), in[0] - in[2]);
  return multiply_add(exp(shifted), in[4], select(is_label, in[3], 0));
}

TensorTypes SoftmaxTotals::infer(const Values& inputs) const {
  return TensorTypes(3, {inputs[0].dtype(), inputs[1].shape()});
}

Values SoftmaxTotals::decompose(const Values& in) const {
  const Value is_ignored = less(in[1], 0);
  const Value most = reduce_max(in[0], {-1});
  return {select(is_ignored, 0, take_along(in[0], in[1], -1)), select(is_ignored, 0, most),
          select(is_ignored, 1, reduce_sum(exp(in[0] - most), {-1}))};
}

void SoftmaxTotals::vjp(Backward& backward) const {
  const Values inputs{backward.input(0), backward.input(1), backward.output(1), backward.gradient(0),
                      backward.gradient(2)};
  backward.add(0, emit_or_decompose(SoftmaxTotalsGradient{}, inputs)[0]);
}

Picked picked_logs(Value logs, Value labels, int64_t axis) {
  const auto* made = made_by<Softmax>(logs);
  if (made == nullptr || !made->takes_log || made->axis != axis) {
    const Value picked = select(less(labels, 0), 0, take_along(logs, labels, axis));
    return {picked, logs, picked};
  }
  const Value logits = logs.producer().inputs[0];
  const Values& parts = emit_all(SoftmaxTotals{}, {move_axis(logits, axis, -1), move_axis(labels, axis, -1)});
  return {move_axis(parts[0] - parts[1] - log(parts[2]), -1, axis), logits, move_axis(parts[0], -1, axis)};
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
