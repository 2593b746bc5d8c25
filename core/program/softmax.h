#pragma once

#include "program/value.h"

namespace ongrad {

Value softmax(Value x, int64_t axis);
Value log_softmax(Value x, int64_t axis);

/// If `y` is a softmax or a log_softmax, perhaps rearranged or cast since, the log_softmax in its place. Otherwise
/// none.
Value log_softmax_behind(Value y);

}  // namespace ongrad
