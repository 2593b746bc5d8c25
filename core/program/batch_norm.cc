#include "program/batch_norm.h"

#include <limits>

#include "kernels/columns.h"
#include "kernels/isa.h"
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

/// An activation that is the identity from `low` to `high`, and constant outside.
struct Gate {
  double low = -std::numeric_limits<double>::infinity(), high = std::numeric_limits<double>::infinity();

  bool operator==(const Gate&) const = default;
  GatedColumns over(const Layout& x) const {
    return {x.shape[0], x.shape[1], static_cast<float>(low), static_cast<float>(high)};
  }
  /// From dy, x, the scale and the offset.
  Value passed(const Values& in) const {
    if (*this == Gate()) return in[0];
    const Value z = multiply_add(in[1], in[2], in[3]);
    return select(logical_or(less(z, low), less(high, z)), 0, in[0]);
  }
};

struct GatedSums {
  Gate gate;

  TensorTypes infer(const Values& inputs) const { return {column_type(inputs[0]), column_type(inputs[0])}; }
  Kernel kernel(const Layouts& inputs, const Layouts&) const { return gated_sums_kernel(gate.over(inputs[0])); }
  Values formula(const Values& in) const {
    return {column_sums(gate.passed(in)), column_sums(gate.passed(in) * (in[1] - in[4]))};
  }
  void vjp(Backward& backward) const {
    backward.add_through([&](const Values& in) { return formula(in); });
  }
};

struct GatedGradient {
  Gate gate;

  TensorType infer(const Values& inputs) const { return inputs[0].type(); }
  Kernel kernel(const Layouts& inputs, const Layouts&) const { return gated_gradient_kernel(gate.over(inputs[0])); }
  Values formula(const Values& in) const {
    return {multiply_add(gate.passed(in), in[2], multiply_add(in[1], in[4], in[5]))};
  }
  void vjp(Backward& backward) const {
    backward.add_through([&](const Values& in) { return formula(in); });
  }
};

template <class P>
Values kernel_or_formula(const P& primitive, const Values& inputs) {
  return is_tuned(inputs[0].dtype()) && element_count(inputs[0].shape()) > 0 ? emit_all(primitive, inputs)
                                                                             : primitive.formula(inputs);
}

/// From x, the mean, the inverse deviation, the gain and the shift.
struct NormalizeColumns {
  bool is_live;
  Gate gate = {};
  bool is_relu = false;

  bool operator==(const NormalizeColumns&) const = default;
  TensorType infer(const Values& inputs) const { return inputs[0].type(); }
  static Value scale_of(const Values& inputs) { return inputs[2] * inputs[3]; }
  static Value offset_of(const Values& inputs) { return inputs[4] - inputs[1] * scale_of(inputs); }

  Value decompose(const Values& inputs) const {
    const Value z = multiply_add(inputs[0], scale_of(inputs), offset_of(inputs));
    return is_relu ? relu(z) : gate == Gate() ? z : clamp(z, gate.low, gate.high);
  }

  /// Live moments depend on x alone, so their share goes straight to x, in the same pass as its own.
  void vjp(Backward& backward) const {
    const Values& in = backward.inputs();
    const Value scale = scale_of(in);
    const Value offset = offset_of(in);
    const Values sums = kernel_or_formula(GatedSums{gate}, {backward.gradient(), in[0], scale, offset, in[1]});
    backward.add(3, sums[1] * in[2]);
    backward.add(4, sums[0]);
    const Value share = is_live ? scale / -static_cast<double>(in[0].dim(0)) : Value();
    const Value slope = is_live ? share * sums[1] * in[2] * in[2] : zeros_like(scale);
    const Value shift = is_live ? share * sums[0] - slope * in[1] : slope;
    backward.add(
        0, !is_live && gate == Gate()
               ? backward.gradient() * scale
               : kernel_or_formula(GatedGradient{gate}, {backward.gradient(), in[0], scale, offset, slope, shift})[0]);
    if (is_live) return;
    backward.add(1, -sums[0] * scale);
    backward.add(2, sums[1] * in[3]);
  }
};

}  // namespace

Moments column_moments(Value x) {
  const Values& outputs = emit_all(ColumnMoments{}, {x});
  return {outputs[0], outputs[1]};
}

Value normalize_columns(Value x, const Moments& moments, bool is_live, double epsilon, Value gain, Value shift) {
  return emit(NormalizeColumns{is_live}, {x, moments.mean, 1 / sqrt(moments.variance + epsilon), gain, shift});
}

Value activated_columns(Value y, std::optional<std::pair<double, double>> bounds) {
  const auto* plain = made_by<NormalizeColumns>(y);
  if (plain == nullptr || plain->gate != Gate() || y.dtype() != DType::kFloat32) return {};
  // Smaller numbers than this are flushed to zero.
  const Gate gate = bounds ? Gate{bounds->first, bounds->second} : Gate{std::numeric_limits<float>::min()};
  return emit(NormalizeColumns{plain->is_live, gate, !bounds}, y.producer().inputs);
}

}  // namespace ongrad
