#include "backends/vulkan/kernels/walk.h"

#include <algorithm>

namespace ongrad::vulkan {

Walk Walk::over(const Layout& layout, const Axes& axes) {
  Walk walk{{layout.offset}};
  for (const int64_t axis : axes) walk = walk.then(layout.shape[axis], {layout.strides[axis]});
  return walk;
}

Walk Walk::then(int64_t extent, const Place& stride) const {
  Walk longer = *this;
  if (extent == 1) return longer;
  const auto continues = [&](int64_t outer, int64_t inner) { return outer == inner * extent; };
  if (!axes.empty() && std::ranges::equal(axes.back().stride, stride, continues)) {
    longer.axes.back() = {axes.back().extent * extent, stride};
  } else {
    longer.axes.push_back({extent, stride});
  }
  return longer;
}

int64_t Walk::count() const {
  int64_t count = 1;
  for (const Axis& axis : axes) count *= axis.extent;
  return count;
}

int64_t Walk::spacing() const {
  return axes.empty() || axes.back().stride[0] == 0 ? INT64_MAX : std::abs(axes.back().stride[0]);
}

bool Walk::is_aligned() const {
  return origin[0] % 4 == 0 && std::ranges::all_of(axes, [](const Axis& axis) { return axis.stride[0] % 4 == 0; });
}

bool Walk::walks_vectors() const {
  return !axes.empty() && axes.back().stride == Place{1} && axes.back().extent % 4 == 0 &&
         Walk{origin, {axes.begin(), axes.end() - 1}}.is_aligned();
}

}  // namespace ongrad::vulkan
