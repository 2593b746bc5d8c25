#include "program/batch_norm.h"

#include "kernels/reduce.h"
#include "program/differentiate.h"
#include "program/elementwise.h"
#include "program/program.h"
#include "program/reductions.h"
#include "program/views.h"

namespace ongrad {
namespace {

TensorType column_type(Value x) { return {x.dtype(), {x.shape()[1]}}; }
Value column_sums(Value x) { return squeeze(reduce_sum(x, {0}), {0}); }

/// From a, a_center, b, b_center: the column sums of a - a_center and of (a - a_center) * (b - b_center).
struct CenteredSums {
  bool operator==(const CenteredSums&) const = default;
  TensorTypes infer(const Values& inputs) const { return {column_type(inputs[0]), column_type(inputs[0])}; }
  Kernel kernel(const Layouts& inputs, const Layouts&) const {
    return centered_sums_kernel(inputs[0].dtype, inputs[0].shape[0], inputs[0].shape[1]);
  }
  void vjp(Backward& backward) const {
    const Value da = multiply_add(backward.input(2) - backward.input(3), backward.gradient(1), backward.gradient(0));
    const Value db = (backward.input(0) - backward.input(1)) * backward.gradient(1);
    backward.add(0, da);
    backward.add(1, -column_sums(da));
    backward.add(2, db);
    backward.add(3, -column_sums(db));
  }
};

struct ColumnMoments {
  bool operator==(const ColumnMoments&) const = default;
  TensorTypes infer(const Values& inputs) const { return {column_type(inputs[0]), column_type(inputs[0])}; }

  /// One pass over x. Summing around a rough mean keeps the variance from cancelling.
  Values decompose(const Values& inputs) const {
    const Value x = inputs[0];
    const int64_t rows = x.dim(0);
    const int64_t step = rows / 16 | 1;  // Odd, or it could meet the same corner of every image.
    const Value sample = slice(x, Region::along(x.shape(), 0, 0, ceil_div(rows, step), step));
    const Value rough = squeeze(reduce_mean(sample, {0}), {0});
    const Values& sums = emit_all(CenteredSums{}, {x, rough, x, rough});
    const Value correction = sums[0] / static_cast<double>(rows);
    return {rough + correction, relu(sums[1] / static_cast<double>(rows) - correction * correction)};
  }

  void vjp(Backward& backward) const {
    const auto rows = static_cast<double>(backward.input(0).dim(0));
    const Value slope = backward.gradient(1) * 2 / rows;
    backward.add(0, multiply_add(backward.input(0), slope, backward.gradient(0) / rows - slope * backward.output(0)));
  }
};

struct RescaleColumns {
  bool operator==(const RescaleColumns&) const = default;
  TensorType infer(const Values& inputs) const { return inputs[0].type(); }
  Value decompose(const Values& inputs) const {
    return multiply_add(inputs[0], inputs[2], inputs[3] - inputs[1] * inputs[2]);
  }
  void vjp(Backward& backward) const {
    const Value dy = backward.gradient();
    const Value center = backward.input(1);
    const Value scale = backward.input(2);
    const Values& sums = emit_all(CenteredSums{}, {dy, zeros_like(center), backward.input(0), center});
    backward.add(0, dy * scale);
    backward.add(1, -sums[0] * scale);
    backward.add(2, sums[1]);
    backward.add(3, sums[0]);
  }
};

}  // namespace

Moments column_moments(Value x) {
  const Values& outputs = emit_all(ColumnMoments{}, {x});
  return {outputs[0], outputs[1]};
}

Value rescale_columns(Value x, Value center, Value scale, Value shift) {
  return emit(RescaleColumns{}, {x, center, scale, shift});
}

}  // namespace ongrad
