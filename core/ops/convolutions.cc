#include "ops/families.h"
#include "ops/images.h"
#include "program/convolution.h"

namespace ongrad {
namespace {

/// Checks W [a, b, kernel...] against X, and returns the kernel's shape.
Shape kernel_of(const Node& node) {
  const Value x = node.input(0);
  const Value w = node.input(1);
  require(w.rank() == x.rank(), "W is ", w.type(), "; expected the rank of X, which is ", x.type());
  Shape kernel = spatial_shape(w);
  require(node.ints("kernel_shape", kernel) == kernel, "kernel_shape differs from that of W, which is ", w.type());
  const int64_t groups = node.integer("group");
  require(groups > 0 && w.dim(0) > 0 && w.dim(0) % groups == 0, "W is ", w.type(), ", which does not divide into ",
          groups, " groups");
  return kernel;
}

/// [kernel..., b, a]
Value kernel_first(Value w) {
  Axes order = axis_range(2, w.rank());
  order.insert(order.end(), {1, 0});
  return transpose(w, order);
}

void check_channels(const Node& node, int64_t in_channels, int64_t out_channels) {
  const Value x = node.input(0);
  require(may_equal(x.shape()[1], in_channels), "X is ", x.type(), "; expected ", in_channels, " channels");
  if (const Value bias = node.input(2)) {
    require(may_equal(bias.shape(), {out_channels}), "B is ", bias.type(), "; expected the shape [", out_channels, "]");
  }
}

Value lower_conv(Node& node) {
  const Value x = node.input(0);
  const Value w = node.input(1);
  const Shape kernel = kernel_of(node);
  const int64_t groups = node.integer("group");
  check_channels(node, w.dim(1) * groups, w.dim(0));
  const Window window = sliding_window(node, spatial_shape(x), kernel).window;
  return to_channels_first(convolve(to_channels_last(x), kernel_first(w), node.input(2), window, groups));
}

Value lower_conv_transpose(Node& node) {
  const Value x = node.input(0);
  const Value w = node.input(1);
  const Shape kernel = kernel_of(node);
  const int64_t groups = node.integer("group");
  check_channels(node, w.dim(0), w.dim(1) * groups);
  const Window window = transposed_window(node, spatial_shape(x), kernel);
  const Value y = convolve_transposed(to_channels_last(x), kernel_first(w), window, groups);
  return to_channels_first(node.input(2) ? y + node.input(2) : y);
}

SchemaBuilder add_convolution(Registry& ops, std::string_view name, std::string_view summary) {
  return with_window(ops.add(name, summary))
      .input("X", kFloats)
      .input("W", kFloats, {.use = Use::kParameter})
      .optional_input("B", kFloats, {.use = Use::kParameter})
      .output("Y", kFloats)
      .optional_attribute("dilations", AttributeType::kInts)
      .attribute("group", 1)
      .optional_attribute("kernel_shape", AttributeType::kInts);
}

}  // namespace

void add_convolutions(Registry& ops) {
  add_convolution(ops, "Conv", "Slides the filters W over the images X, and adds the bias B.").lower(lower_conv);
  add_convolution(ops, "ConvTranspose", "The adjoint of Conv, which enlarges images, plus the bias B.")
      .optional_attribute("output_padding", AttributeType::kInts)
      .optional_attribute("output_shape", AttributeType::kInts)
      .lower(lower_conv_transpose);
}

}  // namespace ongrad
