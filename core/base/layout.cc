#include "base/layout.h"

#include <algorithm>
#include <cstdlib>

namespace ongrad {

Strides row_major_strides(const Shape& shape) { return dense_strides(shape, axis_range(0, std::ssize(shape))); }

Strides dense_strides(const Shape& shape, const Axes& order) {
  Strides strides(shape.size());
  int64_t stride = 1;
  for (auto axis = order.rbegin(); axis != order.rend(); ++axis) {
    strides[*axis] = stride;
    stride *= std::max<int64_t>(shape[*axis], 1);
  }
  return strides;
}

bool Layout::is_contiguous() const {
  int64_t expected = 1;
  for (size_t axis = shape.size(); axis-- > 0; expected *= shape[axis]) {
    if (shape[axis] != 1 && strides[axis] != expected) return count() == 0;
  }
  return true;
}

bool Layout::is_dense() const { return is_contiguous() || permuted(axis_order()).is_contiguous(); }

bool Layout::repeats() const {
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] > 1 && strides[axis] == 0) return true;
  }
  return false;
}

Axes Layout::axis_order() const {
  Axes order = axis_range(0, std::ssize(shape));
  const auto has_a_place = [&](int64_t axis) { return shape[axis] > 1 && strides[axis] != 0; };
  Axes placed;
  std::ranges::copy_if(order, std::back_inserter(placed), has_a_place);
  std::ranges::sort(placed, {}, [&](int64_t axis) { return std::pair(-std::abs(strides[axis]), axis); });
  auto next = placed.begin();
  for (int64_t& axis : order) {
    if (has_a_place(axis)) axis = *next++;
  }
  return order;
}

Layout::Sizes Layout::around(int64_t axis) const {
  Sizes sizes{1, shape[axis], 1};
  int64_t* side = &sizes.outer;
  for (const int64_t each : axis_order()) each == axis ? void(side = &sizes.inner) : void(*side *= shape[each]);
  return sizes;
}

Layout Layout::permuted(const Axes& order) const {
  Layout result = *this;
  for (size_t i = 0; i < order.size(); ++i) {
    result.shape[i] = shape[order[i]];
    result.strides[i] = strides[order[i]];
  }
  return result;
}

Layout Layout::coalesced() const {
  Layout result{dtype, {}, {}, offset};
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 1) continue;
    if (!result.shape.empty() && result.strides.back() == strides[axis] * shape[axis]) {
      result.shape.back() *= shape[axis];
      result.strides.back() = strides[axis];
    } else {
      result.shape.push_back(shape[axis]);
      result.strides.push_back(strides[axis]);
    }
  }
  return result.shape.empty() ? Layout{dtype, {1}, {1}, offset} : result;
}

std::optional<Layout> Layout::reshaped(const Shape& target) const {
  Layout result{dtype, target, row_major_strides(target), offset};
  if (is_contiguous()) return result;
  // Each target axis must be a factor of one evenly strided run.
  Layout runs = coalesced();
  for (size_t axis = target.size(); axis-- > 0;) {
    if (target[axis] == 1) continue;
    if (runs.shape.back() % target[axis] != 0) return std::nullopt;
    result.strides[axis] = runs.strides.back();
    runs.strides.back() *= target[axis];
    runs.shape.back() /= target[axis];
    if (runs.shape.back() == 1) {
      runs.shape.pop_back();
      runs.strides.pop_back();
    }
  }
  return result;
}

}  // namespace ongrad
