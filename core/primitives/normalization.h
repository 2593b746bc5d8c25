// The arithmetic of LayerNorm, RMSNorm and their kin, without the gain and the shift.
#pragma once

#include "program/value.h"

namespace ongrad {

struct Normalized {
  Value y;
  Value mean, inverse_deviation;  // They keep the axes, with size 1.
};

/// To mean 0 and variance 1 over the axes.
Normalized standardize(Value x, const Axes& axes, double epsilon);
/// To a mean square of 1, with no centring and no `mean`.
Normalized scale_to_unit_square(Value x, const Axes& axes, double epsilon);

// The primitives.

/// From y, dy and the inverse deviation.
struct NormalizeRowsGradient {
  bool centers;

  TensorType infer(const Values& inputs) const;
  Value decompose(const Values& inputs) const;
};

/// Along the last axis. Gives y and the inverse deviation.
struct NormalizeRows {
  bool centers;
  double epsilon;

  bool operator==(const NormalizeRows&) const = default;
  TensorTypes infer(const Values& inputs) const;
  Values decompose(const Values& inputs) const;
  void vjp(Backward& backward) const;
};

}  // namespace ongrad
