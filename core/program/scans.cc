#include "program/scans.h"

#include "program/assembly.h"
#include "program/differentiate.h"
#include "program/elementwise.h"
#include "program/program.h"
#include "program/reductions.h"

namespace ongrad {
namespace {

template <class T>
void sum_rows(const KernelCall& call, int64_t rows, int64_t size) {
  call.for_each_range(rows, size, [&](int64_t begin, int64_t end) {
    for (int64_t row = begin; row < end; ++row) {
      std::conditional_t<std::is_floating_point_v<T>, double, uint64_t> total = 0;
      for (int64_t i = row * size; i < (row + 1) * size; ++i)
        call.operand<T>(1)[i] = static_cast<T>(total += call.operand<T>(0)[i]);
    }
  });
}

/// Along the last axis.
struct CumulativeSum {
  bool operator==(const CumulativeSum&) const = default;
  TensorType infer(const Values& inputs) const { return inputs[0].type(); }
  Kernel kernel(const Layouts& inputs, const Layouts&) const {
    const auto loop = visit_dtype(inputs[0].dtype, []<class T>(T) { return sum_rows<T>; });
    const int64_t size = std::max<int64_t>(inputs[0].shape.back(), 1);
    return {[=, rows = inputs[0].count() / size](const KernelCall& call) { loop(call, rows, size); }};
  }
  void vjp(Backward& backward) const { backward.add(0, flip(cumulative_sum(flip(backward.gradient(), -1), -1), -1)); }
};

Value scan_by_doubling(Value x, int64_t axis, Value (*combine)(Value, Value)) {
  const int64_t size = x.dim(axis);
  for (int64_t span = 1; span < size; span *= 2)
    x = concat({part(x, axis, 0, span), combine(part(x, axis, span, size - span), part(x, axis, 0, size - span))},
               axis);
  return x;
}

}  // namespace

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
