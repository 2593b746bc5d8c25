#include "program/softmax.h"

#include <limits>

#include "kernels/isa.h"
#include "kernels/rows.h"
#include "program/differentiate.h"
#include "program/elementwise.h"
#include "program/program.h"
#include "program/reductions.h"

namespace ongrad {
namespace {

bool has_kernel(Value x, int64_t axis) {
  return is_tuned(x.dtype()) && axis == x.rank() - 1 && element_count(x.shape()) > 0;
}

Value gradient_formula(Value y, Value dy, int64_t axis, bool takes_log) {
  return takes_log ? dy - exp(y) * reduce_sum(dy, {axis}) : y * (dy - reduce_sum(dy * y, {axis}));
}

struct SoftmaxOfRows {
  RowPass pass;

  bool operator==(const SoftmaxOfRows&) const = default;
  TensorType infer(const Values& inputs) const { return inputs[0].type(); }
  Kernel kernel(const Layouts& inputs, const Layouts&) const {
    return row_kernel(pass, inputs[0].count() / inputs[0].shape.back(), inputs[0].shape.back());
  }
  /// Only the gradient passes are ever differentiated.
  void vjp(Backward& backward) const {
    backward.add_through([&](const Values& in) -> Values {
      return {gradient_formula(in[0], in[1], -1, pass == RowPass::kLogSoftmaxGradient)};
    });
  }
};

struct Softmax {
  int64_t axis;
  bool takes_log;

  bool operator==(const Softmax&) const = default;
  TensorType infer(const Values& inputs) const { return inputs[0].type(); }

  Value decompose(const Values& inputs) const {
    if (has_kernel(inputs[0], axis))
      return emit(SoftmaxOfRows{takes_log ? RowPass::kLogSoftmax : RowPass::kSoftmax}, inputs);
    const Value shifted = inputs[0] - reduce_max(inputs[0], {axis});  // Keeps exp finite, and cancels in the result.
    const Value total = reduce_sum(exp(shifted), {axis});
    return takes_log ? shifted - log(total) : exp(shifted) / total;
  }

  void vjp(Backward& backward) const {  // Uses only the output, so that the plan may reuse the input.
    const Value y = backward.output();
    const Value dy = backward.gradient();
    const RowPass pass = takes_log ? RowPass::kLogSoftmaxGradient : RowPass::kSoftmaxGradient;
    backward.add(0,
                 has_kernel(y, axis) ? emit(SoftmaxOfRows{pass}, {y, dy}) : gradient_formula(y, dy, axis, takes_log));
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

bool is_softmax_of_rows(Value y) { return softmax_axis(y) == y.rank() - 1 && !made_by<Softmax>(y)->takes_log; }

std::optional<int64_t> softmax_axis(Value y) {
  const auto* made = made_by<Softmax>(y);
  return made != nullptr ? std::optional(made->axis) : std::nullopt;
}

}  // namespace ongrad
