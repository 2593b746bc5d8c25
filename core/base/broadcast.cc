#include "base/broadcast.h"

#include <algorithm>

#include "base/error.h"

namespace ongrad {
namespace {

Shape with_rank(Shape shape, size_t rank) {
  shape.insert(shape.begin(), rank - shape.size(), 1);
  return shape;
}

Axes stretched_axes(const Shape& shape, const Shape& result) {
  const size_t added = result.size() - shape.size();
  Axes axes;
  for (size_t axis = 0; axis < result.size(); ++axis) {
    if (axis < added || (shape[axis - added] == 1 && result[axis] != 1)) axes.push_back(static_cast<int64_t>(axis));
  }
  return axes;
}

}  // namespace

Shape broadcast_shapes(const Shape& a, const Shape& b) {
  const size_t rank = std::max(a.size(), b.size());
  Shape result = with_rank(a, rank);
  const Shape other = with_rank(b, rank);
  for (size_t axis = 0; axis < rank; ++axis) {
    if (other[axis] == 1) continue;
    if (result[axis] == 1 || result[axis] == kUnknownDim) {
      result[axis] = other[axis];
    } else if (!may_equal(result[axis], other[axis])) {
      fail(ErrorCode::kInvalidArgument, "shapes ", shape_text(a), " and ", shape_text(b), " do not broadcast");
    }
  }
  return result;
}

std::pair<Axes, Axes> broadcast_gradient_axes(const Shape& a, const Shape& b) {
  const Shape result = broadcast_shapes(a, b);
  return {stretched_axes(a, result), stretched_axes(b, result)};
}

}  // namespace ongrad
