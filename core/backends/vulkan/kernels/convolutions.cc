// Convolutions as tiled products, and the windows that each thread gathers by itself: pooling and depthwise ones.
#include <numeric>

#include "backends/vulkan/kernels/kernels.h"
#include "backends/vulkan/kernels/products.h"

namespace ongrad::vulkan {
namespace {

constexpr size_t kImageAxes = 3;

/// Those of window.comp, after the values of PoolPass.
constexpr uint32_t kConvolvePass = 5, kConvolveBackPass = 6;

/// With three axes. None if it has more, or if a position could pass for one inside the image by overflowing.
std::optional<Window> device_window(Window window) {
  if (window.rank() > kImageAxes) return {};
  for (size_t axis = 0; axis < window.rank(); ++axis) {
    constexpr int64_t kFarthest = 1 << 27;
    if (std::max(window.input[axis], std::abs(window.pads[axis])) > kFarthest ||
        window.strides[axis] > kFarthest / std::max<int64_t>(window.output[axis], 1) ||
        window.dilations[axis] > kFarthest / std::max<int64_t>(window.kernel[axis], 1))
      return {};
  }
  for (Shape* each : {&window.input, &window.output, &window.kernel, &window.strides, &window.dilations, &window.pads})
    each->insert(each->begin(), kImageAxes - each->size(), each == &window.pads ? 0 : 1);
  return window;
}

Place place_of(const Shape& spatial, int64_t offset = 1) { return {offset, spatial[0], spatial[1], spatial[2]}; }

/// Channels-last images.
struct Images {
  Shape size;
  int64_t channels;

  int64_t elements() const { return element_count(size) * channels; }

  Place place(const Shape& position) const {
    return place_of(position, ((position[0] * size[1] + position[1]) * size[2] + position[2]) * channels);
  }

  /// `outer`, and inside that so many steps of these lengths along each axis.
  Walk walk(Walk outer, const Shape& counts, const Shape& steps) const {
    for (size_t axis = 0; axis < kImageAxes; ++axis) {
      Shape step(kImageAxes, 0);
      step[axis] = steps[axis];
      outer = outer.then(counts[axis], place(step));
    }
    return outer;
  }
};

Walk offsets_only(const Walk& walk) {
  Walk plain{{walk.origin[0]}};
  for (const auto& [extent, stride] : walk.axes) plain = plain.then(extent, {stride[0]});
  return plain;
}

Walk corners_of_windows(const Window& window, const Images& x, int64_t images) {
  return x.walk(Walk::line(images, x.elements()), window.output, window.strides)
      .from(x.place({-window.pads[0], -window.pads[1], -window.pads[2]}));
}

/// Along one axis, the input positions that are `residue` more than a multiple of the stride all meet the same taps.
struct Phase {
  Shape residues, positions, first_taps, tap_steps, taps, first_outputs, output_steps;

  Phase(const Window& window, Shape chosen) : residues(std::move(chosen)) {
    for (size_t axis = 0; axis < kImageAxes; ++axis) {
      const int64_t stride = window.strides[axis];
      const int64_t dilation = window.dilations[axis];
      const int64_t reach = residues[axis] + window.pads[axis];
      int64_t tap = 0;
      while (tap < window.kernel[axis] && (reach - tap * dilation) % stride != 0) ++tap;
      positions.push_back(ceil_div(window.input[axis] - residues[axis], stride));
      first_taps.push_back(tap);
      tap_steps.push_back(stride / std::gcd(stride, dilation));
      taps.push_back(ceil_div(window.kernel[axis] - tap, tap_steps.back()));
      first_outputs.push_back((reach - tap * dilation) / stride);
      output_steps.push_back(-tap_steps.back() * dilation / stride);
    }
  }
};

/// One phase at a time, so that it multiplies no zeros.
FoundKernel input_gradient_kernel(const Step& step, const Conv& conv, const Window& window) {
  const int64_t images = step.inputs[0].layout.shape[0];
  const int64_t group_in = conv.in_channels / conv.groups;
  const int64_t group_out = conv.out_channels / conv.groups;
  const Images dx{window.input, conv.in_channels};
  const Images dy{window.output, conv.out_channels};
  const Images w{window.kernel, group_in * conv.out_channels};
  Shape phases;
  for (size_t axis = 0; axis < kImageAxes; ++axis) phases.push_back(std::min(window.strides[axis], window.input[axis]));
  const int64_t count = element_count(phases);
  if (count > 4096) return {};
  const Walk groups = Walk::line(conv.groups, group_out);
  DeviceKernel kernel{name_of(conv.pass), 0, {}};
  for (int64_t i = 0; i < count; ++i) {
    const Phase phase(window, {i / phases[2] / phases[1], i / phases[2] % phases[1], i % phases[2]});
    const Factor left{
        buffer_of(0), groups.from({step.inputs[0].layout.offset}),
        dy.walk(Walk::line(images, dy.elements()), phase.positions, {1, 1, 1}).from(dy.place(phase.first_outputs)),
        dy.walk({}, phase.taps, phase.output_steps).then(group_out, {1}), place_of(window.output)};
    const Walk taps = w.walk({}, phase.taps, phase.tap_steps).from(w.place(phase.first_taps));
    const Factor right{buffer_of(1), groups.from({step.inputs[1].layout.offset}),
                       Walk::line(group_in, conv.out_channels), offsets_only(taps).then(group_out, {1})};
    const Walk pixels =
        dx.walk(Walk::line(images, dx.elements()), phase.positions, window.strides).from(dx.place(phase.residues));
    add_product(step, {left, right, Walk::line(conv.groups, group_in), offsets_only(pixels)}, count == 1, kernel);
  }
  return kernel;
}

/// The forward pass multiplies the windows by the weights, and the weights' gradient their transpose by dy.
DeviceKernel windows_product(const Step& step, const Conv& conv, const Window& window, bool rectifies) {
  const int64_t group_in = conv.in_channels / conv.groups;
  const int64_t group_out = conv.out_channels / conv.groups;
  const Images x{window.input, conv.in_channels};
  Factor left{buffer_of(0), Walk::line(conv.groups, group_in).from({step.inputs[0].layout.offset}),
              corners_of_windows(window, x, step.inputs[0].layout.shape[0]),
              x.walk({}, window.kernel, window.dilations).then(group_in, {1}), place_of(window.input)};
  if (conv.pass == ConvPass::kWeightGradient) std::swap(left.side, left.depth);
  const Walk groups = Walk::line(conv.groups, group_out);
  const Factor right{buffer_of(1), groups.from({step.inputs[1].layout.offset}), Walk::line(group_out),
                     Walk::line(left.depth.count(), conv.out_channels)};
  const auto bias = step.inputs.size() == 3 ? std::optional(input_of(step, 2)) : std::nullopt;
  DeviceKernel kernel{name_of(conv.pass), 0, {}};
  add_product(step, {left, right, groups, Walk::line(left.side.count(), conv.out_channels), bias, group_out, rectifies},
              true, kernel);
  return kernel;
}

struct WindowOperands {
  std::optional<Address> winners = {}, weights = {}, bias = {};
  int64_t multiplier = 1;
};

Dispatch window_dispatch(const Step& step, uint32_t pass, bool is_adjoint, const Window& window,
                         const WindowOperands& operands) {
  const Layout& target = step.outputs[0].layout;
  const Shape& own = is_adjoint ? window.input : window.output;
  const Walk pixels = Images{own, 0}.walk(Walk::line(target.shape[0]), own, {1, 1, 1});
  return {shader_with("window", pass),
          Fields().add(place_of(is_adjoint ? window.output : window.input, element_count(own)), place_of(window.kernel),
                       place_of(window.strides), place_of(window.dilations), place_of(window.pads), input_of(step, 0),
                       output_of(step), pixels, operands.winners, operands.weights, operands.bias, target.count(),
                       target.shape.back(), operands.multiplier),
          groups_for(target.count()),
          false,
          false,
          1e4 * static_cast<double>(element_count(window.kernel) * operands.multiplier)};
}

DeviceKernel depthwise_kernel(const Step& step, const Conv& conv, const Window& window) {
  const int64_t images = step.inputs[0].layout.shape[0];
  const int64_t pixels = images * element_count(window.output);
  const int64_t taps = element_count(window.kernel);
  const int64_t multiplier = conv.out_channels / conv.groups;
  DeviceKernel kernel{name_of(conv.pass), 2 * pixels * taps * conv.out_channels, {}};
  if (conv.pass == ConvPass::kWeightGradient) {
    const Images x{window.input, conv.in_channels};
    const Walk in_x = x.walk({}, window.kernel, window.dilations).then(conv.groups, {1}).then(multiplier, {});
    DeviceKernel sums = product_sums_kernel(
        step, {in_x, Walk::line(taps, 0).then(conv.out_channels, {1})},
        {corners_of_windows(window, x, images), Walk::line(pixels, conv.out_channels)}, place_of(window.input));
    return {kernel.name, kernel.flops, std::move(sums.dispatches), sums.needs};
  }
  const bool is_adjoint = conv.pass == ConvPass::kInputGradient;
  const auto bias = step.inputs.size() == 3 ? std::optional(input_of(step, 2)) : std::nullopt;
  kernel.dispatches.push_back(window_dispatch(step, is_adjoint ? kConvolveBackPass : kConvolvePass, is_adjoint, window,
                                              {{}, input_of(step, 1), bias, multiplier}));
  return kernel;
}

}  // namespace

FoundKernel conv_kernel(const Step& step, const Conv& conv, bool rectifies) {
  const std::optional<Window> window = device_window(conv.window);
  const bool is_depthwise = conv.groups > 1 && conv.groups == conv.in_channels;
  if (!window || (rectifies && (is_depthwise || conv.pass != ConvPass::kForward))) return {};
  if (is_depthwise) return depthwise_kernel(step, conv, *window);
  if (conv.pass == ConvPass::kInputGradient) return input_gradient_kernel(step, conv, *window);
  return windows_product(step, conv, *window, rectifies);
}

FoundKernel pool_kernel(const Step& step, const Pool& pool) {
  const std::optional<Window> window = device_window(pool.window);
  if (!window) return {};
  WindowOperands operands;
  if (step.inputs.size() == 2) operands.winners = input_of(step, 1);
  if (step.outputs.size() == 2) operands.winners = output_of(step, 1);
  const bool is_adjoint = pool.pass == PoolPass::kSpread || pool.pass == PoolPass::kSpreadToWinners;
  const int64_t outputs = (is_adjoint ? step.inputs : step.outputs)[0].layout.count();
  return DeviceKernel{"pooling",
                      outputs * element_count(window->kernel),
                      {window_dispatch(step, static_cast<uint32_t>(pool.pass), is_adjoint, *window, operands)}};
}

}  // namespace ongrad::vulkan
