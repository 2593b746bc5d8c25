#include "ops/convolutions.h"

#include "ops/families.h"
#include "ops/images.h"
#include "primitives/activations.h"
#include "primitives/assembly.h"
#include "primitives/convolution.h"
#include "primitives/indexing.h"
#include "primitives/matmul.h"
#include "program/program.h"

namespace ongrad {
namespace {

/// [kernel..., b, a]
Value kernel_first(Value w) {
  Axes order = axis_range(2, w.rank());
  order.insert(order.end(), {1, 0});
  return transpose(w, order);
}

void check_channels(Value x, Value bias, int64_t in_channels, int64_t out_channels) {
  require(may_equal(x.shape()[1], in_channels), "X is ", x.type(), "; expected ", in_channels, " channels");
  if (bias) {
    require(may_equal(bias.shape(), {out_channels}), "B is ", bias.type(), "; expected the shape [", out_channels, "]");
  }
}

Value lower_conv_transpose(Node& node) {
  const Value x = node.input(0);
  const Value w = node.input(1);
  const Shape kernel = kernel_of(node, x, w);
  const int64_t groups = node.integer("group");
  check_channels(x, node.input(2), w.dim(0), w.dim(1) * groups);
  const Window window = transposed_window(node, spatial_shape(x), kernel);
  const Value y = convolve_transposed(to_channels_last(x), kernel_first(w), window, groups);
  return to_channels_first(node.input(2) ? y + node.input(2) : y);
}

SchemaBuilder add_convolution(Registry& ops, std::string_view name, std::string_view summary) {
  return with_filter(with_window(ops.add(name, summary)))
      .input("X", kFloats)
      .input("W", kFloats, {.use = Use::kParameter})
      .optional_input("B", kFloats, {.use = Use::kParameter})
      .output("Y", kFloats)
      .sizes_follow_input();
}

Values lower_causal_conv(Node& node) {
  const Value x = node.input_of_rank(0, 3);
  const Value w = node.input_of_shape(1, {x.dim(1), 1, kUnknownDim});
  require(w.dim(2) > 0 && x.dim(1) > 0, "input weight is ", w.type(), "; expected some channels and taps");
  const int64_t dilation = node.opset() < 29 ? 1 : count_attribute(node, "dilation");
  const Shape state{x.shape()[0], x.dim(1), element_count(Shape{w.dim(2) - 1, dilation})};
  const Value padded =
      concat({node.input(3) ? node.input_of_shape(3, state) : full(node.program(), {x.dtype(), state}, 0), x}, 2);
  const Window window{{padded.dim(2)}, {x.dim(2)}, {w.dim(2)}, {1}, {dilation}, {0}};
  const Value y = to_channels_first(
      convolve(to_channels_last(padded), kernel_first(w), node.input_of_shape(2, {x.dim(1)}), window, x.dim(1)));
  return {node.choice("activation") == 0 ? y : swish(y), part(padded, 2, x.dim(2), state[2])};
}

Value lower_col2im(Node& node) {
  node.need_shapes();
  const Value columns = node.input_of_rank(0, 3);
  Shape shape = node.sizes("image_shape");
  require(!shape.empty(), "image_shape is empty");
  const Window window = sliding_window(node, shape, node.sizes("block_shape")).window;
  const int64_t taps = element_count(window.kernel);
  const int64_t pixels = element_count(shape);
  require(columns.dim(1) % taps == 0 && columns.dim(2) == element_count(window.output), "the input is ", columns.type(),
          "; expected a multiple of ", taps, " rows, and ", element_count(window.output), " columns");
  Value targets = node.program().scalar(DType::kInt64, 0);
  Value is_inside = node.program().scalar(DType::kBool, 1);
  for (size_t axis = 0; axis < window.rank(); ++axis) {
    const Value positions = tap_positions(node.program(), window, axis);
    targets = targets * real(shape[axis]) + positions;
    is_inside = logical_and(is_inside, logical_and(less_equal(0, positions), less(positions, real(shape[axis]))));
  }
  shape.insert(shape.begin(), {columns.dim(0), columns.dim(1) / taps});
  const Value image = full(node.program(), {columns.dtype(), {shape[0], shape[1], pixels + 1}},
                           0);  // The last pixel takes the padding.
  const Value sums = scatter_add(image, select(is_inside, targets, real(pixels)),
                                 reshape(columns, {shape[0], shape[1], taps, columns.dim(2)}), 2);
  return reshape(part(sums, 2, 0, pixels), shape);
}

}  // namespace

SchemaBuilder& with_filter(SchemaBuilder& schema) {
  return schema.optional_attribute("dilations", AttributeType::kInts)
      .attribute("group", 1)
      .optional_attribute("kernel_shape", AttributeType::kInts);
}

Shape kernel_of(const Node& node, Value x, Value w) {
  require(w.rank() == x.rank(), "W is ", w.type(), "; expected the rank of X, which is ", x.type());
  Shape kernel = spatial_shape(w);
  require(node.ints("kernel_shape", kernel) == kernel, "kernel_shape differs from that of W, which is ", w.type());
  const int64_t groups = node.integer("group");
  require(groups > 0 && w.dim(0) > 0 && w.dim(0) % groups == 0, "W is ", w.type(), ", which does not divide into ",
          groups, " groups");
  return kernel;
}

Value convolution(const Node& node, Value x, Value w, Value bias) {
  const Shape kernel = kernel_of(node, x, w);
  const int64_t groups = node.integer("group");
  check_channels(x, bias, w.dim(1) * groups, w.dim(0));
  x = without_skipped_pixels(node, x, kernel, true);
  const Window window = sliding_window(node, spatial_shape(x), kernel).window;
  // A wide 1 x 1 filter is a matrix, which a product reads as it lies.
  constexpr int64_t kFewestWeights = 8192;
  if (groups == 1 && is_known(x.shape()) && window.input == window.output &&
      element_count(w.shape()) >= kFewestWeights &&
      std::ranges::all_of(axis_range(0, std::ssize(kernel)), [&](int64_t axis) {
        return kernel[axis] == 1 && window.strides[axis] == 1 && window.pads[axis] == 0;
      }))
    return to_channels_first(matmul(to_channels_last(x), swap_last_axes(reshape(w, {w.dim(0), w.dim(1)})), bias));
  return to_channels_first(convolve(to_channels_last(x), kernel_first(w), bias, window, groups));
}

void add_convolutions(Registry& ops) {
  add_convolution(ops, "Conv", "Slides the filters W over the images X, and adds the bias B.").lower([](Node& node) {
    return convolution(node, node.input(0), node.input(1), node.input(2));
  });
  add_convolution(ops, "ConvTranspose", "The adjoint of Conv, which enlarges images, plus the bias B.")
      .optional_attribute("output_padding", AttributeType::kInts)
      .optional_attribute("output_shape", AttributeType::kInts)
      .lower(lower_conv_transpose);

  ops.add("CausalConvWithState", "A depthwise convolution over the present and the past, and the state to go on from.")
      .since(27)
      .input("input", kFloats)
      .input("weight", kFloats, {.use = Use::kParameter})
      .optional_input("bias", kFloats, {.use = Use::kParameter})
      .optional_input("past_state", kFloats)
      .output("output", kFloats)
      .output("present_state", kFloats)
      .attribute("activation", "none")
      .one_of({"none", "silu", "swish"})
      .attribute("dilation", 1, {.since = 29})
      .lower(lower_causal_conv);

  ops.add("Col2Im", "Adds sliding blocks, given as columns, into images.")
      .since(18)
      .input("input", kNumbers)
      .input("image_shape", kInt64)
      .input("block_shape", kInt64)
      .output("output", kNumbers)
      .optional_attribute("dilations", AttributeType::kInts)
      .optional_attribute("pads", AttributeType::kInts)
      .optional_attribute("strides", AttributeType::kInts)
      .lower(lower_col2im);
}

}  // namespace ongrad
