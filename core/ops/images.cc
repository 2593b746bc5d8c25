#include "ops/images.h"

#include <algorithm>

#include "base/error.h"
#include "primitives/elementwise.h"
#include "primitives/indexing.h"
#include "primitives/views.h"

namespace ongrad {
namespace {

constexpr int64_t kLargestSetting = int64_t{1} << 30;  // Products of two then fit.

enum class AutoPad { kExplicit, kValid, kSameUpper, kSameLower };

AutoPad auto_pad_of(const Node& node) {
  if (node.find<std::string>("auto_pad") == nullptr) return AutoPad::kExplicit;
  return static_cast<AutoPad>(node.choice("auto_pad") % 4);
}

/// An attribute with `count` numbers, each `least` or more. They are all `least` by default.
Ints window_attribute(const Node& node, std::string_view name, size_t count, int64_t least) {
  Ints values = node.ints(name, {});
  if (values.empty()) values.assign(count, least);
  require(values.size() == count && std::ranges::min(values) >= least && std::ranges::max(values) <= kLargestSetting,
          name, " is ", values, "; expected ", count, " numbers from ", least, " to 2^30");
  return values;
}

/// With explicit pads, if there are any, and no input or output yet.
PaddedWindow window_of(const Node& node, const Shape& kernel) {
  const size_t rank = kernel.size();
  require(std::ranges::min(kernel) > 0 && std::ranges::max(kernel) <= kLargestSetting, "the kernel cannot be ", kernel);
  const Ints pads =
      auto_pad_of(node) == AutoPad::kExplicit ? window_attribute(node, "pads", 2 * rank, 0) : Ints(2 * rank);
  const auto middle = pads.begin() + static_cast<int64_t>(rank);
  return {{{},
           {},
           kernel,
           window_attribute(node, "strides", rank, 1),
           window_attribute(node, "dilations", rank, 1),
           {pads.begin(), middle}},
          {middle, pads.end()}};
}

int64_t reach_of(const Window& window, size_t axis) { return (window.kernel[axis] - 1) * window.dilations[axis] + 1; }

int64_t share_before(int64_t total, AutoPad mode) {
  return mode == AutoPad::kSameUpper ? total / 2 : total - total / 2;
}

}  // namespace

SchemaBuilder& with_window(SchemaBuilder&& schema) {
  return schema.attribute("auto_pad", "NOTSET")
      .one_of({"NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER", ""})
      .optional_attribute("pads", AttributeType::kInts)
      .optional_attribute("strides", AttributeType::kInts);
}

Shape spatial_shape(Value x) {
  require(x.rank() >= 3, "the input is ", x.type(), "; expected images, channels and at least one spatial axis");
  Shape shape;
  for (int64_t axis = 2; axis < x.rank(); ++axis) shape.push_back(x.dim(axis));
  return shape;
}

PaddedWindow sliding_window(const Node& node, const Shape& input, const Shape& kernel) {
  require(kernel.size() == input.size(), "the kernel ", kernel, " does not suit the spatial shape ", input);
  const AutoPad mode = auto_pad_of(node);
  const auto* ceil_mode = node.find<int64_t>("ceil_mode");
  PaddedWindow padded = window_of(node, kernel);
  Window& window = padded.window;
  window.input = input;
  for (size_t axis = 0; axis < window.rank(); ++axis) {
    const int64_t stride = window.strides[axis];
    if (mode == AutoPad::kSameUpper || mode == AutoPad::kSameLower) {
      const int64_t total =
          std::max<int64_t>((ceil_div(input[axis], stride) - 1) * stride + reach_of(window, axis) - input[axis], 0);
      window.pads[axis] = share_before(total, mode);
      padded.pads_after[axis] = total - window.pads[axis];
    }
    int64_t room = input[axis] + window.pads[axis] + padded.pads_after[axis] - reach_of(window, axis);
    // Rounding up adds a last window, unless that would start past the input.
    const bool rounds_up = mode == AutoPad::kExplicit && ceil_mode != nullptr && *ceil_mode != 0 && room > -stride;
    if (rounds_up && round_up(room, stride) < input[axis] + window.pads[axis]) room = round_up(room, stride);
    require(room >= 0, "the kernel ", kernel, " does not fit in the spatial shape ", input);
    window.output.push_back(room / stride + 1);
  }
  return padded;
}

Value without_skipped_pixels(const Node& node, Value x, const Shape& kernel, bool is_convolution) {
  const AutoPad mode = auto_pad_of(node);
  if ((mode != AutoPad::kSameUpper && mode != AutoPad::kSameLower) || std::ssize(kernel) != x.rank() - 2) return x;
  const Window window = window_of(node, kernel).window;
  for (size_t axis = 0; axis < kernel.size(); ++axis) {
    const auto own = static_cast<int64_t>(axis) + 2;
    const int64_t size = x.dim(own);
    const int64_t unread =
        size - (ceil_div(size, window.strides[axis]) - 1) * window.strides[axis] - reach_of(window, axis);
    const int64_t skipped = (unread - (is_convolution ? 1 : 0) - (mode == AutoPad::kSameLower ? 1 : 0)) / 2;
    if (skipped > 0 && size > 0) x = part(x, own, skipped, size - skipped);
  }
  return x;
}

Window transposed_window(const Node& node, const Shape& output, const Shape& kernel) {
  const AutoPad mode = auto_pad_of(node);
  auto [window, pads_after] = window_of(node, kernel);
  const Ints extra = window_attribute(node, "output_padding", window.rank(), 0);
  Ints wanted = node.find<Ints>("output_shape") != nullptr ? node.sizes("output_shape") : Ints();
  if (wanted.size() == window.rank() + 2) wanted.erase(wanted.begin(), wanted.begin() + 2);
  require(wanted.empty() || wanted.size() == window.rank(), "output_shape is ", wanted, "; expected ", window.rank(),
          " numbers");
  window.output = output;
  for (size_t axis = 0; axis < window.rank(); ++axis) {
    element_count(Shape{output[axis], window.strides[axis]});  // Refuses a product that would overflow.
    const int64_t unpadded = (output[axis] - 1) * window.strides[axis] + reach_of(window, axis) + extra[axis];
    int64_t size = unpadded - window.pads[axis] - pads_after[axis];
    if (!wanted.empty() || mode == AutoPad::kSameUpper || mode == AutoPad::kSameLower) {
      size = wanted.empty() ? output[axis] * window.strides[axis] : wanted[axis];
      window.pads[axis] = share_before(std::max<int64_t>(unpadded - size, 0), mode);
    }
    require(size > 0, "the padding leaves no output along spatial axis ", axis);
    window.input.push_back(size);
  }
  return window;
}

Value tap_positions(Program& program, const Window& window, size_t axis) {
  const auto rank = static_cast<int64_t>(window.rank());
  const auto steps = [&](int64_t count, int64_t at, int64_t step) {
    return iota_along(program, count, at, 2 * rank) * static_cast<double>(step);
  };
  const Value positions = steps(window.kernel[axis], axis, window.dilations[axis]) +
                          steps(window.output[axis], rank + axis, window.strides[axis]) -
                          static_cast<double>(window.pads[axis]);
  Shape shape = window.kernel;
  shape.insert(shape.end(), window.output.begin(), window.output.end());
  return reshape(broadcast_to(positions, shape), {element_count(window.kernel), element_count(window.output)});
}

Value to_channels_last(Value x) { return move_axis(x, 1, -1); }
Value to_channels_first(Value x) { return move_axis(x, -1, 1); }

}  // namespace ongrad
