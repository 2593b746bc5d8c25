// Lookups by index. A negative index counts from the end, and one out of range refuses the run.
#pragma once

#include "program/value.h"

namespace ongrad {

enum class Combine { kReplace, kAdd, kMultiply, kMax, kMin };

/// As int64, and none negative.
Value checked_indices(Value indices, int64_t extent);

/// Replaces `axis` of the table with the axes of `indices`.
Value gather(Value table, Value indices, int64_t axis);

/// Combines each of `rows` with the row of `table` that its index names, in order.
Value scatter(Value table, Value indices, Value rows, int64_t axis, Combine mode);

/// For each of `indices`, the row-major position in `shape` of the element that it names along `axis`.
Value flat_positions(const Shape& shape, Value indices, int64_t axis);
/// Those elements of x.
Value take_along(Value x, Value indices, int64_t axis);
/// Combines each of `updates`, in order, with such an element.
Value scatter_along(Value x, Value indices, Value updates, int64_t axis, Combine mode);

/// The adjoint of gather, added to `table`. Rows with the same index add up.
Value scatter_add(Value table, Value indices, Value rows, int64_t axis);

/// `table` with these rows in place of its own. Rows that have the same index must be equal.
Value scatter_replace(Value table, Value indices, Value rows, int64_t axis);

/// For a list of indices into `extent` rows: each of `rows` becomes the sum of all those that have its index.
Value sum_repeated_rows(Value indices, Value rows, int64_t extent);

/// A table that is zero but for some rows. An index may repeat, each time with its whole row.
struct SparseRows {
  Value indices, rows;
};
/// None, unless `table` is the gradient of one lookup that reads few of its rows. The number of indices is a power of
/// two, so that lookups of many lengths give few shapes.
SparseRows sparse_rows_of(Value table);

/// 0, 1, ..., count - 1 as int64.
Value iota(Program& program, int64_t count);
/// The same along one of `rank` axes, of which the others have size 1.
Value iota_along(Program& program, int64_t count, int64_t axis, int64_t rank);

// The primitives.

/// Makes negative indices count from the end, and fails at the first that is out of range. It gives 0 for such a one,
/// so that later kernels stay inside their tables.
struct CheckIndices {
  int64_t extent;

  bool operator==(const CheckIndices&) const = default;
  TensorType infer(const Values& inputs) const;
  [[noreturn]] void refuse(const CheckStatus& status, const Values&) const;
};

/// From the table and the checked indices.
struct Gather {
  int64_t axis;
  bool by_element = false;  // whether each element of the result has an index of its own

  bool operator==(const Gather&) const = default;
  TensorType infer(const Values& inputs) const;
  void vjp(Backward& backward) const;
};

/// From the table, the checked indices and the rows, which it takes in order.
struct Scatter {
  int64_t axis;
  Combine mode;
  bool by_element = false;

  Value gathered(Value table, Value indices) const;
  Value combined(Value table, Value indices, Value rows, Combine how) const;

  bool operator==(const Scatter&) const = default;
  TensorType infer(const Values& inputs) const;
  void vjp(Backward& backward) const;
  void extremum_vjp(Backward& backward) const;
  void product_vjp(Backward& backward) const;
};

/// For each index of a list, the position of the first that equals it.
struct FirstOccurrence {
  bool operator==(const FirstOccurrence&) const = default;
  TensorType infer(const Values& inputs) const;
};

}  // namespace ongrad
