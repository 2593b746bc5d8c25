#include "primitives/normalization.h"

#include "primitives/differentiate.h"
#include "primitives/elementwise.h"
#include "primitives/reductions.h"
#include "program/program.h"

namespace ongrad {
namespace {

Values normalization_formula(Value x, const Axes& axes, double epsilon, bool centers) {
  const Value centered = centers ? x - reduce_mean(x, axes) : x;
  const Value inverse = 1 / sqrt(reduce_mean(centered * centered, axes) + epsilon);
  return {centered * inverse, inverse};
}

Normalized normalize(Value x, const Axes& axes, double epsilon, bool centers) {
  const Value mean = centers ? reduce_mean(x, axes) : Value();
  const Values outputs = normalize_axes(axes, x.rank()) == Axes{x.rank() - 1}
                             ? emit_or_decompose(NormalizeRows{centers, epsilon}, {x})
                             : normalization_formula(x, axes, epsilon, centers);
  return {outputs[0], mean, outputs[1]};
}

}  // namespace

TensorType NormalizeRowsGradient::infer(const Values& inputs) const { return inputs[0].type(); }

Value NormalizeRowsGradient::decompose(const Values& inputs) const {
  const Value dy = centers ? inputs[1] - reduce_mean(inputs[1], {-1}) : inputs[1];
  return (dy - inputs[0] * reduce_mean(inputs[1] * inputs[0], {-1})) * inputs[2];
}

TensorTypes NormalizeRows::infer(const Values& inputs) const {
  TensorType column = inputs[0].type();
  column.shape.back() = 1;
  return {inputs[0].type(), column};
}

Values NormalizeRows::decompose(const Values& inputs) const {
  return normalization_formula(inputs[0], {-1}, epsilon, centers);
}

void NormalizeRows::vjp(Backward& backward) const {
  const Value y = backward.output(0);
  const Value inverse = backward.output(1);
  backward.add(0, emit(NormalizeRowsGradient{centers}, {y, backward.gradient(0), inverse}));
  if (backward.has_gradient(1))
    backward.add(0, y * (backward.gradient(1) * inverse * inverse / -static_cast<double>(y.dim(-1))));
}

Normalized standardize(Value x, const Axes& axes, double epsilon) { return normalize(x, axes, epsilon, true); }
Normalized scale_to_unit_square(Value x, const Axes& axes, double epsilon) {
  return normalize(x, axes, epsilon, false);
}

}  // namespace ongrad
