#include "primitives/pooling.h"

#include <algorithm>
#include <functional>
#include <span>

#include "ops/families.h"
#include "ops/images.h"
#include "primitives/idioms.h"
#include "primitives/indexing.h"
#include "primitives/reductions.h"
#include "program/program.h"

namespace ongrad {
namespace {

PaddedWindow pooling_window(const Node& node, Value x) {
  return sliding_window(node, spatial_shape(x), node.get<Ints>("kernel_shape"));
}

Value pooled_pixels(const Node& node) {
  return without_skipped_pixels(node, node.input(0), node.get<Ints>("kernel_shape"), false);
}

/// Turns the index of a pixel within its image into ONNX's index within the whole channels-first input.
Value flat_indices(const Node& node, Value winners) {
  Program& program = node.program();
  const Value x = node.input(0);
  const Shape spatial = spatial_shape(x);
  const int64_t pixels = element_count(spatial);
  Value within = cast(winners, DType::kInt64);
  if (!is_known(x.shape())) return within;  // While the graph is built, only the shape matters.
  if (node.flag("storage_order")) {
    Axes reversed = axis_range(0, std::ssize(spatial));
    std::ranges::reverse(reversed);
    const Value column_major = transpose(reshape(iota(program, pixels), {spatial.rbegin(), spatial.rend()}), reversed);
    within = gather(reshape(column_major, {pixels}), within, 0);
  }
  const Value planes = reshape(iota(program, x.dim(0) * x.dim(1)), {x.dim(0), x.dim(1)});
  return within + unsqueeze(planes, axis_range(2, x.rank())) * static_cast<double>(pixels);
}

Values lower_max_pool(Node& node) {
  const Value x = is_float(node.input(0).dtype()) ? node.input(0) : cast(node.input(0), DType::kFloat32);
  const Value unrectified = node.has_output(1) ? Value() : before_relu(x);
  const auto [maxima, winners] =
      max_pool(to_channels_last(unrectified ? unrectified : x), pooling_window(node, x).window);
  return {cast(to_channels_first(unrectified ? relu(maxima) : maxima), node.input(0).dtype()),
          node.has_output(1) ? flat_indices(node, to_channels_first(winners)) : Value()};
}

/// How many taps of each window count towards its average along one axis, shaped to broadcast.
Value tap_counts(const Node& node, const PaddedWindow& padded, size_t axis) {
  const Window& window = padded.window;
  const bool pads_count = node.flag("count_include_pad");
  const int64_t first = pads_count ? -window.pads[axis] : 0;
  const int64_t end = window.input[axis] + (pads_count ? padded.pads_after[axis] : 0);
  Shape shape(window.rank() - axis + 1, 1);
  shape[0] = window.output[axis];
  const Tensor table = Tensor::filled({DType::kInt64, shape}, 0);
  const std::span counts(table.data<int64_t>(), shape[0]);
  for (int64_t position = 0; position < window.output[axis]; ++position) {
    for (int64_t tap = 0; tap < window.kernel[axis]; ++tap) {
      const int64_t source = window.input_position(axis, position, tap);
      counts[position] += source >= first && source < end ? 1 : 0;
    }
  }
  const bool varies = std::ranges::adjacent_find(counts, std::not_equal_to{}) != counts.end();
  return varies ? node.program().constant(table) : node.program().scalar(DType::kInt64, real(counts[0]));
}

Value lower_average_pool(Node& node) {
  const Value x = pooled_pixels(node);
  const PaddedWindow padded = pooling_window(node, x);
  const Value sums = sum_pool(to_channels_last(x), padded.window);
  Value counts = tap_counts(node, padded, 0);
  for (size_t axis = 1; axis < padded.window.rank(); ++axis) counts = counts * tap_counts(node, padded, axis);
  return to_channels_first(sums / cast(maximum(counts, 1), sums.dtype()));
}

/// As a window, so that a tie sends its whole gradient to the first maximum, as in PyTorch.
Value lower_global_max_pool(Node& node) {
  const Shape input = spatial_shape(node.input(0));
  const Shape ones(input.size(), 1);
  return to_channels_first(
      max_pool(to_channels_last(node.input(0)), {input, ones, input, ones, ones, Shape(input.size())}).maxima);
}

Value lower_lp_pool(Node& node) {
  const Value x = pooled_pixels(node);
  const Value powers = magnitude_to_the(to_channels_last(x), node.integer("p"));
  return to_channels_first(root(sum_pool(powers, pooling_window(node, x).window), node.integer("p")));
}

/// As in PyTorch, the indices are positions in the output, whichever shape that has.
Value lower_max_unpool(Node& node) {
  node.need_shapes();
  const Value x = node.input(0);
  const Shape& kernel = node.get<Ints>("kernel_shape");
  require(kernel.size() == spatial_shape(x).size(), "the kernel ", kernel, " does not suit ", x.type());
  Shape shape = transposed_window(node, spatial_shape(x), kernel).input;
  shape.insert(shape.begin(), {x.dim(0), x.dim(1)});
  if (node.input_of_shape(2, {x.rank()})) shape = node.sizes("output_shape");
  const Value zeros = full(node.program(), {x.dtype(), {element_count(shape)}}, 0);
  return reshape(scatter_replace(zeros, flatten(node.input_of_shape(1, x.shape())), flatten(x), 0), shape);
}

}  // namespace

void add_pooling(Registry& ops) {
  constexpr TypeRule kPoolable{"T", kFloats.allowed | dtype_bits({DType::kInt8, DType::kUInt8})};
  with_window(ops.add("MaxPool", "The maximum of each window, and where it came from."))
      .input("X", kPoolable)
      .output("Y", kPoolable)
      .optional_output("Indices", kInt64, {.since = 8})
      .required_attribute("kernel_shape", AttributeType::kInts)
      .attribute("storage_order", 0, {.since = 8})
      .attribute("ceil_mode", 0, {.since = 10})
      .optional_attribute("dilations", AttributeType::kInts, {.since = 10})
      .sizes_follow_input()
      .lower(lower_max_pool);

  with_window(ops.add("AveragePool", "The mean of each window."))
      .input("X", kFloats)
      .output("Y", kFloats)
      .required_attribute("kernel_shape", AttributeType::kInts)
      .attribute("count_include_pad", 0)
      .attribute("ceil_mode", 0, {.since = 10})
      .optional_attribute("dilations", AttributeType::kInts, {.since = 19})
      .sizes_follow_input()
      .lower(lower_average_pool);

  with_window(ops.add("LpPool", "The p-norm of each window."))
      .input("X", kFloats)
      .output("Y", kFloats)
      .required_attribute("kernel_shape", AttributeType::kInts)
      .attribute("p", 2)
      .attribute("ceil_mode", 0, {.since = 18})
      .optional_attribute("dilations", AttributeType::kInts, {.since = 18})
      .sizes_follow_input()
      .lower(lower_lp_pool);

  ops.add("MaxUnpool", "Puts each element where MaxPool found it, among zeros.")
      .since(9)
      .input("X", kFloats)
      .input("I", kInt64)
      .optional_input("output_shape", kInt64)
      .output("output", kFloats)
      .required_attribute("kernel_shape", AttributeType::kInts)
      .optional_attribute("pads", AttributeType::kInts)
      .optional_attribute("strides", AttributeType::kInts)
      .lower(lower_max_unpool);

  ops.add("GlobalLpPool", "The p-norm over the spatial axes.")
      .input("X", kFloats)
      .output("Y", kFloats)
      .attribute("p", 2)
      .lower([](Node& node) { return norm(node.input(0), axis_range(2, node.input(0).rank()), node.integer("p")); });
  ops.add("GlobalAveragePool", "The mean over the spatial axes.")
      .input("X", kFloats)
      .output("Y", kFloats)
      .lower([](Node& node) { return reduce_mean(node.input(0), axis_range(2, node.input(0).rank())); });
  ops.add("GlobalMaxPool", "The maximum over the spatial axes.")
      .input("X", kFloats)
      .output("Y", kFloats)
      .lower(lower_global_max_pool);
}

}  // namespace ongrad
