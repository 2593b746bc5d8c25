// Running totals along an axis, each including its own element.
#pragma once

#include "program/value.h"

namespace ongrad {

Value cumulative_sum(Value x, int64_t axis);
Value cumulative_product(Value x, int64_t axis);
Value cumulative_log_sum_exp(Value x, int64_t axis);

}  // namespace ongrad
