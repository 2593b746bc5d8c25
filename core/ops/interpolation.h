// Reading images between their pixels.
#pragma once

#include "program/value.h"

namespace ongrad {

/// One pixel along one axis, for each point. It may lie outside the image.
struct Tap {
  Value position;  // a whole number, in the dtype of the weight
  Value weight;
};

using Taps = std::vector<Tap>;

Taps linear_taps(Value coordinate);
/// Keys' cubic, for a distance of 0 or more.
Value cubic_weight(Value distance, double a);

/// Gives the taps outside an axis of this size no weight.
Taps without_outside(Taps taps, int64_t size);

/// For each combination of one tap from each spatial axis, the weighted pixels [points..., channels].
/// `images` is channels-last, and `image` says which of them each point lies in. A tap outside reads the edge.
Values weighted_pixels(Value images, Value image, const std::vector<Taps>& axes);
/// Their sum.
Value interpolate(Value images, Value image, const std::vector<Taps>& axes);

}  // namespace ongrad
