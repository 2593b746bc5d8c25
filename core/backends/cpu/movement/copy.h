// Moving elements between strided layouts.
#pragma once

#include <vector>

#include "backends/cpu/kernel.h"
#include "backends/cpu/movement/transposition.h"
#include "base/layout.h"
#include "primitives/assembly.h"

namespace ongrad {

/// Copies between two layouts of one shape. Their offsets are the caller's business.
class StridedCopy {
 public:
  StridedCopy(const Layout& from, const Layout& to, WriteMode mode = WriteMode::kReplace);
  void operator()(const KernelCall& call, const std::byte* from, std::byte* to) const;

  struct Block {
    int64_t rows, columns;
    int64_t from_row, from_column, to_row, to_column;  // strides
  };

 private:
  std::optional<Transposition> transposition_;
  Shape outer_;
  Strides outer_from_, outer_to_;
  int64_t planes_;
  Block plane_;
  int64_t block_rows_, block_columns_;
  int64_t element_size_;
  void (*copy_block_)(const Block&, const std::byte* from, std::byte* to);
};

/// Operands: from, to.
Kernel copy_kernel(const Layout& from, const Layout& to);

/// Operands: the parts, then the whole.
Kernel concat_kernel(const Layouts& parts, int64_t axis, const Layout& whole);

/// Operands: base, update, result. The result is the base with the update written to `region`, a view of the result.
Kernel update_region_kernel(const Layout& base, const Layout& update, const Layout& result, const Layout& region,
                            WriteMode mode);

}  // namespace ongrad
