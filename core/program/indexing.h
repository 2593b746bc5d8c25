// Lookups by index. A negative index counts from the end, and one out of range refuses the run.
#pragma once

#include "program/value.h"

namespace ongrad {

/// Replaces `axis` of the table with the axes of `indices`.
Value gather(Value table, Value indices, int64_t axis);

/// The adjoint of gather, added to `table`. Rows with the same index add up.
Value scatter_add(Value table, Value indices, Value rows, int64_t axis);

/// `table` with these rows in place of its own. Rows that have the same index must be equal.
Value scatter_replace(Value table, Value indices, Value rows, int64_t axis);

/// For a list of indices into `extent` rows: each of `rows` becomes the sum of all those that have its index.
Value sum_repeated_rows(Value indices, Value rows, int64_t extent);

/// 0, 1, ..., count - 1 as int64.
Value iota(Program& program, int64_t count);

}  // namespace ongrad
