#include "primitives/batch_norm.h"

#include "primitives/differentiate.h"
#include "primitives/elementwise.h"
#include "primitives/reductions.h"
#include "primitives/views.h"
#include "program/program.h"

namespace ongrad {
namespace {

TensorType column_type(Value x) {
  return {x.dtype(), x.rank() == 2 ? Shape{x.shape()[1]} : Shape{x.shape()[0], 1, x.shape()[2]}};
}

Value column_sums(Value x) { return reshape(reduce_sum(x, {-2}), column_type(x).shape); }

/// For one number of each column: the mean of its group.
Value group_means(Value columns, int64_t group) {
  if (group == 1) return columns;
  const Value grouped = reshape(columns, {element_count(columns.shape()) / group, group});
  return reshape(broadcast_to(reduce_mean(grouped, {1}), grouped.shape()), columns.shape());
}

Value scale_of(const Values& inputs) { return inputs[2] * inputs[3]; }

}  // namespace

TensorTypes CenteredSums::infer(const Values& inputs) const { return {column_type(inputs[0]), column_type(inputs[0])}; }

Values CenteredSums::decompose(const Values& inputs) const {
  const Value centered = inputs[0] - inputs[1];
  return {column_sums(centered), column_sums(centered * centered)};
}

TensorTypes ColumnMoments::infer(const Values& inputs) const {
  return {column_type(inputs[0]), column_type(inputs[0])};
}

/// One pass over x. Summing around a rough mean keeps the variance from cancelling.
Values ColumnMoments::decompose(const Values& inputs) const {
  const Value x = inputs[0];
  const int64_t rows = x.dim(-2);
  const int64_t step = rows / 16 | 1;  // Odd, or it could meet the same corner of every image.
  const Value sample = part(x, -2, 0, ceil_div(rows, step), step);
  const Value rough = column_sums(sample) / static_cast<double>(sample.dim(-2));
  const Values& sums = emit_all(CenteredSums{}, {x, rough});
  const Value correction = sums[0] / static_cast<double>(rows);
  return {rough + correction, relu(sums[1] / static_cast<double>(rows) - correction * correction)};
}

void ColumnMoments::vjp(Backward& backward) const {
  const auto rows = static_cast<double>(backward.input(0).dim(-2));
  const Value slope = backward.gradient(1) * 2 / rows;
  backward.add(0, multiply_add(backward.input(0), slope, backward.gradient(0) / rows - slope * backward.output(0)));
}

Value Gate::operator()(Value z) const {
  if (kind == Kind::kSilu) return silu(z);
  if (kind == Kind::kHardSwish) return hard_swish(z);
  return kind == Kind::kRelu ? ongrad::relu(z) : *this == Gate() ? z : clamp(z, low, high);
}

Value Gate::passed(const Values& in) const {
  if (*this == Gate()) return in[0];
  const Value z = multiply_add(in[1] - in[4], in[2], in[3]);
  if (kind == Kind::kSilu) return in[0] * silu_slope(z);
  if (kind == Kind::kHardSwish) return in[0] * hard_swish_slope(z);
  return select(logical_or(less(z, low), less(high, z)), 0, in[0]);
}

TensorTypes GatedSums::infer(const Values& inputs) const { return {column_type(inputs[0]), column_type(inputs[0])}; }

Values GatedSums::decompose(const Values& in) const {
  return {column_sums(gate.passed(in)), column_sums(gate.passed(in) * (in[1] - in[4]))};
}

TensorType GatedGradient::infer(const Values& inputs) const { return inputs[0].type(); }

Values GatedGradient::decompose(const Values& in) const {
  return {multiply_add(gate.passed(in), in[2], multiply_add(in[1] - in[4], in[5], in[6]))};
}

TensorType NormalizeColumns::infer(const Values& inputs) const { return inputs[0].type(); }

/// The mean comes off first, or a flat image would be lost in the rounding of two large products.
Value NormalizeColumns::decompose(const Values& inputs) const {
  return gate(multiply_add(inputs[0] - inputs[1], scale_of(inputs), inputs[4]));
}

/// Live moments depend on x alone, so their share goes straight to x, in the same pass as its own.
void NormalizeColumns::vjp(Backward& backward) const {
  const Values& in = backward.inputs();
  const Value scale = scale_of(in);
  Values operands{backward.gradient(), in[0], scale, in[4], in[1]};
  const Values sums = emit_or_decompose(GatedSums{gate}, operands);
  backward.add(3, sums[1] * in[2]);
  backward.add(4, sums[0]);
  const Value share = is_live ? scale / -static_cast<double>(in[0].dim(-2)) : Value();
  const Value slope = is_live ? group_means(share * sums[1], group) * in[2] * in[2] : zeros_like(scale);
  operands.insert(operands.end(), {slope, is_live ? group_means(share * sums[0], group) : slope});
  backward.add(0, !is_live && gate == Gate() ? backward.gradient() * scale
                                             : emit_or_decompose(GatedGradient{gate}, operands)[0]);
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

Value normalize_groups(Value x, int64_t group, double epsilon, Value gain, Value shift) {
  const Moments own = column_moments(x);
  const Value mean = group_means(own.mean, group);
  const Value variance = group_means(own.variance + (own.mean - mean) * (own.mean - mean), group);
  return emit(NormalizeColumns{true, group}, {x, mean, 1 / sqrt(variance + epsilon), broadcast_to(gain, mean.shape()),
                                              broadcast_to(shift, mean.shape())});
}

Value activated_columns(Value y, const Gate& gate) {
  const auto* plain = made_by<NormalizeColumns>(y);
  if (plain == nullptr || plain->gate != Gate() || y.dtype() != DType::kFloat32) return {};
  return emit(NormalizeColumns{plain->is_live, plain->group, gate}, y.producer().inputs);
}

Value rescaled_groups(Value y, Value factor, Value term) {
  const auto* plain = made_by<NormalizeColumns>(y);
  if (plain == nullptr || plain->gate != Gate() || y.rank() != 3) return {};
  Values in = y.producer().inputs;
  if (factor) std::tie(in[3], in[4]) = std::pair(in[3] * factor, in[4] * factor);
  if (term) in[4] = in[4] + term;
  return emit(*plain, in);
}

}  // namespace ongrad
