// Looking rows up by int64 index, and writing them back. The indices must be in range.
#pragma once

#include "backends/cpu/kernel.h"
#include "backends/cpu/movement/copy.h"
#include "base/layout.h"
#include "primitives/indexing.h"

namespace ongrad {

/// A table [outer, extent, inner], and the rows [outer, count, inner] that `count` indices select.
struct RowLookup {
  DType dtype;
  int64_t outer, extent, inner, count;
  bool by_element;  // whether the indices are [outer, count, inner]
};

RowLookup lookup_in(const Layout& table, const Layout& indices, int64_t axis, bool by_element);

/// Operands: table, indices, rows.
Kernel gather_kernel(const RowLookup& lookup);

/// Operands: base, indices, rows, table. Rows are written in order. The base may have any strides.
Kernel scatter_kernel(const RowLookup& lookup, const Layout& base, Combine mode);

/// Operands: indices, positions. Each position is that of the first index with the same value.
Kernel first_occurrence_kernel(int64_t count);

}  // namespace ongrad
