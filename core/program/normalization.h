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

}  // namespace ongrad
