// Operators that read images at points that the data chooses.
#include "ops/convolutions.h"
#include "ops/families.h"
#include "ops/images.h"
#include "ops/interpolation.h"
#include "primitives/activations.h"
#include "primitives/assembly.h"
#include "primitives/indexing.h"
#include "primitives/matmul.h"
#include "program/program.h"

namespace ongrad {
namespace {

Taps cubic_taps(Value coordinate) {
  const Value before = floor(coordinate);
  Taps taps;
  for (const double step : {-1, 0, 1, 2})
    taps.push_back(
        {before + step, cubic_weight(step > 0 ? before + step - coordinate : coordinate - (before + step), -0.75)});
  return taps;
}

/// Mirrors about the centres of the edge pixels if the corners are aligned, and otherwise about their outer sides.
Value reflected(Value position, double size, bool aligns_corners) {
  const double period = aligns_corners ? std::max(2 * size - 2, 1.0) : 2 * size;
  const Value folded = modulo(position, period);
  return select(less(folded, size), folded, 2 * size - (aligns_corners ? 2 : 1) - folded);
}

Taps grid_taps(const Node& node, Value normalized, int64_t extent) {
  const double size = real(extent);
  const bool aligns_corners = node.flag("align_corners");
  const size_t mode = node.choice("mode") % 3;
  const size_t padding = node.choice("padding_mode");
  Value coordinate = aligns_corners ? (normalized + 1) / 2 * (size - 1) : ((normalized + 1) * size - 1) / 2;
  if (padding == 1 && mode != 2) coordinate = hard_clamp(coordinate, 0, size - 1);
  Taps taps = mode == 0   ? linear_taps(coordinate)
              : mode == 2 ? cubic_taps(coordinate)
                          : Taps{{round(coordinate), zeros_like(coordinate) + 1}};
  for (Tap& tap : taps) tap.position = padding == 2 ? reflected(tap.position, size, aligns_corners) : tap.position;
  return padding == 0 ? without_outside(taps, extent) : taps;
}

Value lower_grid_sample(Node& node) {
  node.need_shapes();
  const Value x = node.input(0);
  const Shape sizes = spatial_shape(x);
  const int64_t rank = std::ssize(sizes);
  require(rank <= 5, "the input is ", x.type(), "; expected at most 5 spatial axes");
  Shape expected(rank + 2, kUnknownDim);
  std::tie(expected.front(), expected.back()) = std::pair(x.dim(0), rank);
  const Value grid = cast(node.input_of_shape(1, expected), is_float(x.dtype()) ? x.dtype() : DType::kFloat64);
  std::vector<Taps> axes;
  for (int64_t axis = 0; axis < rank; ++axis)
    axes.push_back(grid_taps(node, entry(grid, -1, rank - 1 - axis), sizes[axis]));
  const Value image = iota_along(node.program(), x.dim(0), 0, rank + 1);
  return cast(to_channels_first(interpolate(to_channels_last(cast(x, grid.dtype())), image, axes)), x.dtype());
}

Value lower_affine_grid(Node& node) {
  const Shape sizes = node.sizes("size");
  require(sizes.size() == 4 || sizes.size() == 5, "size is ", sizes, "; expected 4 or 5 numbers");
  const Shape spatial(sizes.begin() + 2, sizes.end());
  const int64_t rank = std::ssize(spatial);
  const Value theta = node.input_of_shape(0, {sizes[0], rank, rank + 1});
  Values columns;
  for (int64_t axis = rank; axis-- > 0;) {
    const Value positions = cast(iota_along(node.program(), spatial[axis], axis, rank), theta.dtype());
    const double size = real(spatial[axis]);
    columns.push_back(broadcast_to(
        node.flag("align_corners") && size > 1 ? positions * 2 / (size - 1) - 1 : (positions * 2 + 1) / size - 1,
        spatial));
  }
  columns.push_back(full(node.program(), {theta.dtype(), spatial}, 1));
  Shape shape = spatial;
  shape.insert(shape.begin(), sizes[0]);
  shape.push_back(rank);
  return reshape(matmul(reshape(stack(columns, -1), {element_count(spatial), rank + 1}), swap_last_axes(theta)), shape);
}

Value lower_deform_conv(Node& node) {
  node.need_shapes();
  const Value x = node.input(0);
  const Value w = node.input(1);
  const Window window = sliding_window(node, spatial_shape(x), kernel_of(node, x, w)).window;
  const int64_t images = x.dim(0);
  const int64_t groups = node.integer("group");
  const int64_t fields = count_attribute(node, "offset_group");
  const int64_t rank = x.rank() - 2;
  require(rank <= 5 && x.dim(1) == w.dim(1) * groups && x.dim(1) % fields == 0, "X is ", x.type(),
          ", which does not suit W and the groups");
  const auto with_channels = [&](int64_t count, Shape shape) {
    shape.insert(shape.begin(), {images, count});
    return shape;
  };
  const Shape points{images * fields, element_count(window.kernel), element_count(window.output)};
  const Value offsets = reshape(node.input_of_shape(2, with_channels(fields * points[1] * rank, window.output)),
                                {points[0], points[1], rank, points[2]});
  std::vector<Taps> axes;
  for (int64_t axis = 0; axis < rank; ++axis) {
    const Value coordinate = cast(tap_positions(node.program(), window, axis), x.dtype()) + entry(offsets, 2, axis);
    axes.push_back(without_outside(linear_taps(coordinate), window.input[axis]));
  }
  Shape by_field = x.shape();
  std::tie(by_field[0], by_field[1]) = std::pair(points[0], x.dim(1) / fields);
  Value samples =
      interpolate(to_channels_last(reshape(x, by_field)), iota_along(node.program(), points[0], 0, 3), axes);
  if (const Value mask = node.input_of_shape(4, with_channels(fields * points[1], window.output)))
    samples = samples * unsqueeze(reshape(mask, points), {-1});
  const Value columns = reshape(to_channels_first(samples), {images, groups, w.extent(1, w.rank()), points[2]});
  const Value y = reshape(matmul(reshape(w, {groups, w.dim(0) / groups, columns.dim(2)}), columns),
                          with_channels(w.dim(0), window.output));
  return node.input(3) ? y + unsqueeze(node.input_of_shape(3, {w.dim(0)}), axis_range(1, rank + 1)) : y;
}

}  // namespace

void add_sampling(Registry& ops) {
  ops.add("GridSample", "Reads the images X at the points of a grid, whose coordinates run from -1 to 1.")
      .since(16)
      .input("X", kNumbers)
      .input("grid", kFloats.named("T2"))
      .output("Y", kNumbers)
      .attribute("align_corners", 0)
      .attribute("mode", "linear")
      .one_of({"linear", "nearest", "cubic", "bilinear", "nearest", "bicubic"})
      .attribute("padding_mode", "zeros")
      .one_of({"zeros", "border", "reflection"})
      .lower(lower_grid_sample);

  ops.add("AffineGrid", "The grid for GridSample that applies the affine maps theta.")
      .since(20)
      .input("theta", kFloats)
      .input("size", kInt64)
      .output("grid", kFloats)
      .attribute("align_corners", 0)
      .lower(lower_affine_grid);

  SchemaBuilder deformable =
      ops.add("DeformConv", "A convolution whose taps are moved by offsets and scaled by a mask.");
  with_filter(deformable)
      .since(19)
      .input("X", kFloats)
      .input("W", kFloats, {.use = Use::kParameter})
      .input("offset", kFloats)
      .optional_input("B", kFloats, {.use = Use::kParameter})
      .optional_input("mask", kFloats)
      .output("Y", kFloats)
      .attribute("offset_group", 1)
      .optional_attribute("pads", AttributeType::kInts)
      .optional_attribute("strides", AttributeType::kInts)
      .lower(lower_deform_conv);
}

}  // namespace ongrad
