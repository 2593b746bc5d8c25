// Channels-last convolution. The three passes are each other's gradients.
#pragma once

#include "primitives/window.h"
#include "program/value.h"

namespace ongrad {

enum class ConvPass {
  kForward,         // Operands: x, w, the bias if there is one, y.
  kInputGradient,   // Operands: dy, w, dx.
  kWeightGradient,  // Operands: x, dy, dw.
};

/// For the profiler.
const char* name_of(ConvPass pass);

Value convolve(Value x, Value w, Value bias, const Window& window, int64_t groups);

/// The adjoint of convolve in x: from `window.output` back to `window.input`.
Value convolve_transposed(Value y, Value w, const Window& window, int64_t groups);

/// [images, spatial..., channels]
Shape image_shape(int64_t images, const Shape& spatial, int64_t channels);

// The primitives.

/// x is [images, input..., in_channels], y [images, output..., out_channels], and w
/// [kernel..., in_channels / groups, out_channels].
struct Conv {
  ConvPass pass;
  Window window;
  int64_t in_channels, out_channels, groups;

  bool operator==(const Conv&) const = default;
  TensorType infer(const Values& inputs) const;
  Value sibling(ConvPass other, Value first, Value second) const;
  void vjp(Backward& backward) const;
};

}  // namespace ongrad
