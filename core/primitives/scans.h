// Running totals along an axis, each including its own element.
#pragma once

#include "program/value.h"

namespace ongrad {

Value cumulative_sum(Value x, int64_t axis);
Value cumulative_product(Value x, int64_t axis);
Value cumulative_log_sum_exp(Value x, int64_t axis);

// The primitives.

/// Along the last axis.
struct CumulativeSum {
  bool operator==(const CumulativeSum&) const = default;
  TensorType infer(const Values& inputs) const;
  void vjp(Backward& backward) const;
};

}  // namespace ongrad
