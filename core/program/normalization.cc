#include "program/normalization.h"

#include "program/elementwise.h"
#include "program/reductions.h"

namespace ongrad {

Normalized standardize(Value x, const Axes& axes, double epsilon) {
  const Value mean = reduce_mean(x, axes);
  Normalized result = scale_to_unit_square(x - mean, axes, epsilon);
  result.mean = mean;
  return result;
}

Normalized scale_to_unit_square(Value x, const Axes& axes, double epsilon) {
  const Value inverse = 1 / sqrt(reduce_mean(x * x, axes) + epsilon);
  return {x * inverse, {}, inverse};
}

}  // namespace ongrad
