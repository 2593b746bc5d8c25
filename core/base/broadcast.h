// NumPy's broadcasting rule and its inverse.
#pragma once

#include <utility>

#include "base/shape.h"

namespace ongrad {

Shape broadcast_shapes(const Shape& a, const Shape& b);

/// For each of `a` and `b`, the axes of the broadcast result that its gradient sums over, ascending.
std::pair<Axes, Axes> broadcast_gradient_axes(const Shape& a, const Shape& b);

}  // namespace ongrad
