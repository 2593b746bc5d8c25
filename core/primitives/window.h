// The geometry that convolutions and pooling share.
#pragma once

#include "base/shape.h"

namespace ongrad {

/// A window that slides over the spatial axes of an image. Along each axis, tap `t` of output position `o`
/// reads input position `o * strides + t * dilations - pads`, where that exists.
struct Window {
  Shape input, output, kernel;
  Shape strides, dilations;
  Shape pads;  // before the input

  bool operator==(const Window&) const = default;
  size_t rank() const { return kernel.size(); }
  int64_t input_position(size_t axis, int64_t position, int64_t tap) const {
    return position * strides[axis] + tap * dilations[axis] - pads[axis];
  }
};

}  // namespace ongrad
