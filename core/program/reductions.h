// Each keeps the reduced axes, with size 1. No axes means no reduction.
#pragma once

#include "program/value.h"

namespace ongrad {

Value reduce_sum(Value x, const Axes& axes);
Value reduce_mean(Value x, const Axes& axes);
Value reduce_max(Value x, const Axes& axes);
Value reduce_min(Value x, const Axes& axes);

/// The adjoint of broadcasting from `shape`.
Value sum_to(Value x, const Shape& shape);

}  // namespace ongrad
