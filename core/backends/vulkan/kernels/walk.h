// How a shader finds the element that an index stands for. `locate` in common.glsl is the other half.
#pragma once

#include <array>
#include <vector>

#include "base/layout.h"

namespace ongrad::vulkan {

/// An offset in elements, and a position along each of an image's three axes.
using Place = std::array<int64_t, 4>;

struct Walk {
  struct Axis {
    int64_t extent;
    Place stride;
  };

  /// Row-major over these axes of a layout, from its offset.
  static Walk over(const Layout& layout, const Axes& axes);
  static Walk over(const Layout& layout) { return over(layout, axis_range(0, std::ssize(layout.shape))); }
  static Walk line(int64_t extent, int64_t stride = 1) { return Walk().then(extent, {stride}); }

  /// With a further axis inside the others. It merges with the last where it can.
  Walk then(int64_t extent, const Place& stride) const;
  Walk from(const Place& start) const { return {start, axes}; }

  int64_t count() const;
  /// How far apart neighbours lie, or more than any stride if they lie in one place.
  int64_t spacing() const;
  /// Whether every offset is a multiple of four.
  bool is_aligned() const;
  /// Whether each four neighbours are an aligned vector.
  bool walks_vectors() const;

  Place origin = {};
  std::vector<Axis> axes = {};  // the outermost first, and none of extent 1
};

}  // namespace ongrad::vulkan
