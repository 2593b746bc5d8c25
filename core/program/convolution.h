// Channels-last convolution; kernels/conv.h gives the layouts. The three passes are each other's gradients.
#pragma once

#include "kernels/window.h"
#include "program/value.h"

namespace ongrad {

Value convolve(Value x, Value w, Value bias, const Window& window, int64_t groups);

/// The adjoint of convolve in x: from `window.output` back to `window.input`.
Value convolve_transposed(Value y, Value w, const Window& window, int64_t groups);

/// [images, spatial..., channels]
Shape image_shape(int64_t images, const Shape& spatial, int64_t channels);

}  // namespace ongrad
