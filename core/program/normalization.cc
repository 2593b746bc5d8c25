#include "program/normalization.h"

#include "kernels/isa.h"
#include "kernels/rows.h"
#include "program/differentiate.h"
#include "program/elementwise.h"
#include "program/program.h"
#include "program/reductions.h"

namespace ongrad {
namespace {

Kernel kernel_along_rows(RowPass pass, const Layout& x, double epsilon) {
  return row_kernel(pass, x.count() / x.shape.back(), x.shape.back(), epsilon);
}

/// From y, dy and the inverse deviation.
struct NormalizeRowsGradient {
  bool centers;

  TensorType infer(const Values& inputs) const { return inputs[0].type(); }
  Kernel kernel(const Layouts& inputs, const Layouts&) const {
    return kernel_along_rows(centers ? RowPass::kStandardizeGradient : RowPass::kRescaleGradient, inputs[0], 0);
  }
  void vjp(Backward& backward) const {
    backward.add_through([&](const Values& in) -> Values {
      const Value dy = centers ? in[1] - reduce_mean(in[1], {-1}) : in[1];
      return {(dy - in[0] * reduce_mean(in[1] * in[0], {-1})) * in[2]};
    });
  }
};

/// Gives y and the inverse deviation.
struct NormalizeRows {
  bool centers;
  double epsilon;

  bool operator==(const NormalizeRows&) const = default;
  TensorTypes infer(const Values& inputs) const {
    TensorType column = inputs[0].type();
    column.shape.back() = 1;
    return {inputs[0].type(), column};
  }
  Kernel kernel(const Layouts& inputs, const Layouts&) const {
    return kernel_along_rows(centers ? RowPass::kStandardize : RowPass::kRescale, inputs[0], epsilon);
  }
  void vjp(Backward& backward) const {
    const Value y = backward.output(0);
    const Value inverse = backward.output(1);
    backward.add(0, emit(NormalizeRowsGradient{centers}, {y, backward.gradient(0), inverse}));
    if (backward.has_gradient(1))
      backward.add(0, y * (backward.gradient(1) * inverse * inverse / -static_cast<double>(y.dim(-1))));
  }
};

Normalized normalize(Value x, const Axes& axes, double epsilon, bool centers) {
  const Value mean = centers ? reduce_mean(x, axes) : Value();
  if (is_tuned(x.dtype()) && element_count(x.shape()) > 0 && normalize_axes(axes, x.rank()) == Axes{x.rank() - 1}) {
    const Values& outputs = emit_all(NormalizeRows{centers, epsilon}, {x});
    return {outputs[0], mean, outputs[1]};
  }
  const Value centered = centers ? x - mean : x;
  const Value inverse = 1 / sqrt(reduce_mean(centered * centered, axes) + epsilon);
  return {centered * inverse, mean, inverse};
}

}  // namespace

Normalized standardize(Value x, const Axes& axes, double epsilon) { return normalize(x, axes, epsilon, true); }
Normalized scale_to_unit_square(Value x, const Axes& axes, double epsilon) {
  return normalize(x, axes, epsilon, false);
}

}  // namespace ongrad
