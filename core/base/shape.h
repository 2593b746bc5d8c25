// Shapes, axes and tensor types, and the arithmetic on them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/dtype.h"

namespace ongrad {

using Shape = std::vector<int64_t>;
using Axes = std::vector<int64_t>;

/// A dimension that only a run will tell. Traced programs have none.
inline constexpr int64_t kUnknownDim = -1;

struct TensorType {
  DType dtype = DType::kFloat32;
  Shape shape;

  bool operator==(const TensorType&) const = default;
  size_t byte_size() const;
};

/// "[?, 3]"
std::string shape_text(const Shape& shape);
/// "float32 [?, 3]"
void append_text(std::string& text, const TensorType& type);

bool is_known(std::span<const int64_t> shape);
inline bool may_equal(int64_t a, int64_t b) { return a == b || a == kUnknownDim || b == kUnknownDim; }
bool may_equal(const Shape& a, const Shape& b);
/// What holds of both: unknown where they differ, and none if their ranks do or either is none.
std::optional<Shape> common_shape(const std::optional<Shape>& a, const std::optional<Shape>& b);

/// kUnknownDim if any dimension is. Refuses other negative dimensions, and shapes past the limits.
int64_t element_count(std::span<const int64_t> shape);

/// Counts a negative axis from the end, and refuses one out of range.
int64_t normalize_axis(int64_t axis, int64_t rank);
/// The same for a list, which comes back sorted. Refuses repeats.
Axes normalize_axes(Axes axes, int64_t rank);
/// first, first + 1, ..., end - 1
Axes axis_range(int64_t first, int64_t end);

constexpr int64_t ceil_div(int64_t a, int64_t b) { return (a + b - 1) / b; }
constexpr int64_t round_up(int64_t a, int64_t multiple) { return ceil_div(a, multiple) * multiple; }

/// Steps a row-major index, and returns false once it has wrapped around to all zeros.
bool next_index(std::span<int64_t> index, std::span<const int64_t> shape);

/// Calls `visit(index)` for each index of `shape`, in row-major order.
template <class Visitor>
void for_each_index(const Shape& shape, Visitor&& visit) {
  if (element_count(shape) == 0) return;
  Shape index(shape.size());
  do {
    visit(static_cast<const Shape&>(index));
  } while (next_index(index, shape));
}

}  // namespace ongrad
