#include "primitives/batch_norm.h"

#include <limits>

#include "primitives/differentiate.h"
#include "primitives/elementwise.h"
#include "primitives/reductions.h"
#include "primitives/views.h"
#include "program/program.h"

namespace ongrad {
namespace {

TensorType column_type(Value x) { return {x.dtype(), {x.shape()[1]}}; }
Value column_sums(Value x) { return squeeze(reduce_sum(x, {0}), {0}); }

}  // namespace

TensorTypes CenteredSums::infer(const Values& inputs) const { return {column_type(inputs[0]), column_type(inputs[0])}; }

void CenteredSums::vjp(Backward& backward) const {
  const Value da = multiply_add(backward.input(2) - backward.input(3), backward.gradient(1), backward.gradient(0));
  const Value db = (backward.input(0) - backward.input(1)) * backward.gradient(1);
  backward.add(0, da);
  backward.add(1, -column_sums(da));
  backward.add(2, db);
  backward.add(3, -column_sums(db));
}

TensorTypes ColumnMoments::infer(const Values& inputs) const {
  return {column_type(inputs[0]), column_type(inputs[0])};
}

/// One pass over x. Summing around a rough mean keeps the variance from cancelling.
Values ColumnMoments::decompose(const Values& inputs) const {
  const Value x = inputs[0];
  const int64_t rows = x.dim(0);
  const int64_t step = rows / 16 | 1;  // Odd, or it could meet the same corner of every image.
  const Value sample = slice(x, Region::along(x.shape(), 0, 0, ceil_div(rows, step), step));
  const Value rough = squeeze(reduce_mean(sample, {0}), {0});
  const Values& sums = emit_all(CenteredSums{}, {x, rough, x, rough});
  const Value correction = sums[0] / static_cast<double>(rows);
  return {rough + correction, relu(sums[1] / static_cast<double>(rows) - correction * correction)};
}

void ColumnMoments::vjp(Backward& backward) const {
  const auto rows = static_cast<double>(backward.input(0).dim(0));
  const Value slope = backward.gradient(1) * 2 / rows;
  backward.add(0, multiply_add(backward.input(0), slope, backward.gradient(0) / rows - slope * backward.output(0)));
}

/// From dy, x, the scale and the offset.
Value Gate::passed(const Values& in) const {
  if (*this == Gate()) return in[0];
  const Value z = multiply_add(in[1], in[2], in[3]);
  return select(logical_or(less(z, low), less(high, z)), 0, in[0]);
}

TensorTypes GatedSums::infer(const Values& inputs) const { return {column_type(inputs[0]), column_type(inputs[0])}; }

Values GatedSums::decompose(const Values& in) const {
  return {column_sums(gate.passed(in)), column_sums(gate.passed(in) * (in[1] - in[4]))};
}

TensorType GatedGradient::infer(const Values& inputs) const { return inputs[0].type(); }

Values GatedGradient::decompose(const Values& in) const {
  return {multiply_add(gate.passed(in), in[2], multiply_add(in[1], in[4], in[5]))};
}

TensorType NormalizeColumns::infer(const Values& inputs) const { return inputs[0].type(); }

Value NormalizeColumns::scale_of(const Values& inputs) { return inputs[2] * inputs[3]; }

Value NormalizeColumns::offset_of(const Values& inputs) { return inputs[4] - inputs[1] * scale_of(inputs); }

Value NormalizeColumns::decompose(const Values& inputs) const {
  const Value z = multiply_add(inputs[0], scale_of(inputs), offset_of(inputs));
  return is_relu ? relu(z) : gate == Gate() ? z : clamp(z, gate.low, gate.high);
}

/// Live moments depend on x alone, so their share goes straight to x, in the same pass as its own.
void NormalizeColumns::vjp(Backward& backward) const {
  const Values& in = backward.inputs();
  const Value scale = scale_of(in);
  const Value offset = offset_of(in);
  const Values sums = emit_or_decompose(GatedSums{gate}, {backward.gradient(), in[0], scale, offset, in[1]});
  backward.add(3, sums[1] * in[2]);
  backward.add(4, sums[0]);
  const Value share = is_live ? scale / -static_cast<double>(in[0].dim(0)) : Value();
  const Value slope = is_live ? share * sums[1] * in[2] * in[2] : zeros_like(scale);
  const Value shift = is_live ? share * sums[0] - slope * in[1] : slope;
  backward.add(
      0, !is_live && gate == Gate()
             ? backward.gradient() * scale
             : emit_or_decompose(GatedGradient{gate}, {backward.gradient(), in[0], scale, offset, slope, shift})[0]);
  if (is_live) return;
  backward.add(1, -sums[0] * scale);
  backward.add(2, sums[1] * in[3]);
}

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
