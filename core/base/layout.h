// Where the elements of a tensor lie in a buffer. Strides and offsets count elements.
#pragma once

#include <optional>
#include <vector>

#include "base/shape.h"

namespace ongrad {

using Strides = std::vector<int64_t>;

Strides row_major_strides(const Shape& shape);
/// Strides with no gaps, that lay the axes out in `order`, outermost first.
Strides dense_strides(const Shape& shape, const Axes& order);

struct Layout {
  DType dtype = DType::kFloat32;
  Shape shape;
  Strides strides;
  int64_t offset = 0;

  static Layout row_major(const TensorType& type) { return {type.dtype, type.shape, row_major_strides(type.shape)}; }

  int64_t count() const { return element_count(shape); }
  /// Row-major, with no gaps.
  bool is_contiguous() const;
  /// No gaps and no repeats, with the axes in any order.
  bool is_dense() const;
  /// Whether some element stands for several, as after a broadcast.
  bool repeats() const;
  /// The axes from the outermost in memory to the innermost. Axes of size 1 keep their place.
  Axes axis_order() const;

  struct Sizes {
    int64_t outer, extent, inner;
  };
  /// A dense layout as three axes, in the order of memory.
  Sizes around(int64_t axis) const;

  Layout permuted(const Axes& order) const;
  /// The same row-major walk over the fewest axes, and at least one.
  Layout coalesced() const;
  /// The same elements under another shape, if strides can express that.
  std::optional<Layout> reshaped(const Shape& target) const;

  bool operator==(const Layout&) const = default;
};

using Layouts = std::vector<Layout>;

/// The offset of the element that a row-major walk reaches after `position` steps.
inline int64_t offset_at(int64_t position, std::span<const int64_t> shape, std::span<const int64_t> strides) {
  int64_t offset = 0;
  for (size_t axis = shape.size(); axis-- > 0 && position != 0; position /= shape[axis]) {
    offset += position % shape[axis] * strides[axis];
  }
  return offset;
}

}  // namespace ongrad
