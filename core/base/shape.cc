#include "base/shape.h"

#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "base/limits.h"

namespace ongrad {

size_t TensorType::byte_size() const { return static_cast<size_t>(element_count(shape)) * size_of(dtype); }

std::string shape_text(const Shape& shape) {
  std::string text = "[";
  for (size_t i = 0; i < shape.size(); ++i) {
    text += text_of(i == 0 ? "" : ", ", shape[i] == kUnknownDim ? "?" : text_of(shape[i]));
  }
  return text + "]";
}

void append_text(std::string& text, const TensorType& type) {
  text += text_of(type.dtype, " ", shape_text(type.shape));
}

bool is_known(std::span<const int64_t> shape) { return std::ranges::find(shape, kUnknownDim) == shape.end(); }

std::optional<Shape> common_shape(const std::optional<Shape>& a, const std::optional<Shape>& b) {
  if (!a || !b || a->size() != b->size()) return std::nullopt;
  Shape shape = *a;
  for (size_t i = 0; i < shape.size(); ++i) shape[i] = shape[i] == (*b)[i] ? shape[i] : kUnknownDim;
  return shape;
}

bool may_equal(const Shape& a, const Shape& b) {
  return std::ranges::equal(a, b, [](int64_t x, int64_t y) { return may_equal(x, y); });
}

int64_t element_count(std::span<const int64_t> shape) {
  require_within(Limit::kRank, std::ssize(shape), "a tensor's axes");
  int64_t count = 1;  // Leaves out zeros, so that the strides of an empty tensor are bounded too.
  bool empty = false;
  for (const int64_t dim : shape) {
    require(dim >= kUnknownDim, "dimension ", dim, " is negative");
    empty |= dim == 0;
    if (dim <= 1) continue;
    if (dim > kMaxElements / count) {
      fail(ErrorCode::kInvalidArgument, "shape ", Shape(shape.begin(), shape.end()),
           " is past the limit of 2^48 elements");
    }
    count *= dim;
  }
  if (empty) return 0;
  return is_known(shape) ? count : kUnknownDim;
}

int64_t normalize_axis(int64_t axis, int64_t rank) {
  require(axis >= -rank && axis < rank, "axis ", axis, " is out of range for rank ", rank);
  return axis < 0 ? axis + rank : axis;
}

Axes normalize_axes(Axes axes, int64_t rank) {
  for (int64_t& axis : axes) axis = normalize_axis(axis, rank);
  std::ranges::sort(axes);
  require(std::ranges::adjacent_find(axes) == axes.end(), "axes ", axes, " name an axis twice");
  return axes;
}

Axes axis_range(int64_t first, int64_t end) {
  Axes axes(std::max<int64_t>(end - first, 0));
  std::iota(axes.begin(), axes.end(), first);
  return axes;
}

bool next_index(std::span<int64_t> index, std::span<const int64_t> shape) {
  for (size_t axis = shape.size(); axis-- > 0;) {
    if (++index[axis] < shape[axis]) return true;
    index[axis] = 0;
  }
  return false;
}

}  // namespace ongrad
