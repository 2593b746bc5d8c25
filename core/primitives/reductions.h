// Each keeps the reduced axes, with size 1. No axes means no reduction.
#pragma once

#include "program/value.h"

namespace ongrad {

enum class ReduceOp { kSum, kMax, kMin };

Value reduce_sum(Value x, const Axes& axes);
Value reduce_mean(Value x, const Axes& axes);
Value reduce_max(Value x, const Axes& axes);
Value reduce_min(Value x, const Axes& axes);
Value reduce_product(Value x, const Axes& axes);
Value log_sum_exp(Value x, const Axes& axes);
Value norm(Value x, const Axes& axes, int64_t order);

/// |x|^order, and its inverse, whose gradient at 0 is 0 as for PyTorch's norms.
Value magnitude_to_the(Value x, int64_t order);
Value root(Value x, int64_t order);

/// The adjoint of broadcasting from `shape`.
Value sum_to(Value x, const Shape& shape);

// The primitives.

struct Reduce {
  ReduceOp op;
  Axes axes;

  bool operator==(const Reduce&) const = default;
  TensorType infer(const Values& inputs) const;
  void vjp(Backward& backward) const;
};

}  // namespace ongrad
