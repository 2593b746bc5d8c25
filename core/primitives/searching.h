// Positions, as int64. NaN counts as the largest number.
#pragma once

#include <optional>

#include "program/value.h"

namespace ongrad {

/// These keep the axis, with size 1. A tie goes to the first, or else the last.
Value arg_max(Value x, int64_t axis, bool prefers_last = false);
Value arg_min(Value x, int64_t axis, bool prefers_last = false);

/// Along the last axis. Equal elements keep their order. With a `count`, only that many of the first.
Value arg_sort(Value x, bool descending = false, std::optional<int64_t> count = {});

/// Where a mask is true, counted row-major. Their number is a guard.
Value true_positions(Value mask);

}  // namespace ongrad
