#include "program/softmax.h"

#include <limits>

#include "program/differentiate.h"
#include "program/elementwise.h"
#include "program/program.h"
#include "program/reductions.h"

namespace ongrad {
namespace {

struct Softmax {
  int64_t axis;
  bool takes_log;

  bool operator==(const Softmax&) const = default;
  TensorType infer(const Values& inputs) const { return inputs[0].type(); }

  Value decompose(const Values& inputs) const {
    const Value shifted = inputs[0] - reduce_max(inputs[0], {axis});  // Keeps exp finite, and cancels in the result.
    const Value total = reduce_sum(exp(shifted), {axis});
    return takes_log ? shifted - log(total) : exp(shifted) / total;
  }

  void vjp(Backward& backward) const {  // Uses only the output, so that the plan may reuse the input.
    const Value y = backward.output();
    const Value dy = backward.gradient();
    backward.add(0, takes_log ? dy - exp(y) * reduce_sum(dy, {axis}) : y * (dy - reduce_sum(dy * y, {axis})));
  }
};

}  // namespace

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

std::optional<int64_t> softmax_axis(Value y) {
  const auto* made = made_by<Softmax>(y);
  return made != nullptr ? std::optional(made->axis) : std::nullopt;
}

}  // namespace ongrad
