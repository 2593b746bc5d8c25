// What convolutions and pooling share: ONNX's window attributes, and its channels-first layout.
#pragma once

#include "graph/node.h"
#include "graph/schema.h"
#include "primitives/window.h"

namespace ongrad {

/// Adds auto_pad, pads and strides.
SchemaBuilder& with_window(SchemaBuilder&& schema);

/// The spatial dimensions of x [images, channels, spatial...].
Shape spatial_shape(Value x);

struct PaddedWindow {
  Window window;
  Shape pads_after;
};

/// The window that slides over `input`.
PaddedWindow sliding_window(const Node& node, const Shape& input, const Shape& kernel);
/// With SAME padding and a stride above the kernel, the padding is negative. ONNX does not say where that leaves the
/// first window, so this drops the pixels that ONNX Runtime does, which are fewer for a convolution than for a pool.
Value without_skipped_pixels(const Node& node, Value x, const Shape& kernel, bool is_convolution);

/// The window whose output is `output`, which a transposed convolution runs backwards.
Window transposed_window(const Node& node, const Shape& output, const Shape& kernel);

/// int64 [taps, output positions]: where along one axis of the input each tap of each window lies.
Value tap_positions(Program& program, const Window& window, size_t axis);

Value to_channels_last(Value x);
Value to_channels_first(Value x);

}  // namespace ongrad
