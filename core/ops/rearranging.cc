// Operators that repeat, interleave, crop or mask.
#include "ops/families.h"
#include "primitives/assembly.h"
#include "primitives/checks.h"
#include "primitives/indexing.h"
#include "program/program.h"

namespace ongrad {
namespace {

Value lower_tile(Node& node) {
  node.need_shapes();
  const Value x = node.input(0);
  node.input_of_shape(1, {x.rank()});
  const Shape repeats = node.sizes("repeats");
  Shape spread;
  Shape repeated;
  Shape shape;
  for (int64_t axis = 0; axis < x.rank(); ++axis) {
    spread.insert(spread.end(), {1, x.dim(axis)});
    repeated.insert(repeated.end(), {repeats[axis], x.dim(axis)});
    shape.push_back(element_count(Shape{repeats[axis], x.dim(axis)}));
  }
  return reshape(broadcast_to(reshape(x, spread), repeated), shape);
}

Value lower_depth_to_space(Node& node) {
  const Value x = node.input_of_rank(0, 4);
  const int64_t block = count_attribute(node, "blocksize");
  require(x.dim(1) % (block * block) == 0, "the input is ", x.type(), "; expected a multiple of ", block * block,
          " channels");
  const int64_t images = x.shape()[0];
  const int64_t channels = x.dim(1) / (block * block);
  const Value spread =
      node.opset() < 11 || node.choice("mode") == 0
          ? transpose(reshape(x, {images, block, block, channels, x.dim(2), x.dim(3)}), {0, 3, 4, 1, 5, 2})
          : transpose(reshape(x, {images, channels, block, block, x.dim(2), x.dim(3)}), {0, 1, 4, 2, 5, 3});
  return reshape(spread, {images, channels, spread.extent(2, 4), spread.extent(4, 6)});
}

Value lower_space_to_depth(Node& node) {
  const Value x = node.input_of_rank(0, 4);
  const int64_t block = count_attribute(node, "blocksize");
  require(x.dim(2) % block == 0 && x.dim(3) % block == 0, "the input is ", x.type(),
          ", which does not divide into blocks of ", block);
  const Value blocks =
      transpose(reshape(x, {x.shape()[0], x.dim(1), x.dim(2) / block, block, x.dim(3) / block, block}),
                node.opset() < 28 || node.choice("mode") == 0 ? Axes{0, 3, 5, 1, 2, 4} : Axes{0, 1, 3, 5, 2, 4});
  return reshape(blocks, {x.shape()[0], blocks.extent(1, 4), blocks.dim(4), blocks.dim(5)});
}

Value lower_center_crop_pad(Node& node) {
  Value x = node.input(0);
  const Axes axes = node.ints("axes", axis_range(0, x.rank()));
  normalize_axes(axes, x.rank());  // Refuses repeats.
  node.input_of_shape(1, {std::ssize(axes)});
  const Shape sizes = node.sizes("shape");
  for (size_t i = 0; i < axes.size(); ++i) {
    const int64_t size = x.dim(axes[i]);
    x = sizes[i] <= size
            ? part(x, axes[i], (size - sizes[i]) / 2, sizes[i])
            : with_length(flip(with_length(flip(x, axes[i]), axes[i], size + (sizes[i] - size) / 2), axes[i]), axes[i],
                          sizes[i]);
  }
  return x;
}

Value lower_trilu(Node& node) {
  const Value x = node.input(0);
  const Value diagonals = iota(node.program(), x.dim(-1)) - iota_along(node.program(), x.dim(-2), 0, 2);
  const Value k = node.input(1) ? scalar_input(node, 1) : node.program().scalar(DType::kInt64, 0);
  return select(node.flag("upper") ? less_equal(k, diagonals) : less_equal(diagonals, k), x, 0);
}

Value lower_reverse_sequence(Node& node) {
  node.need_shapes();
  const Value x = node.input(0);
  const int64_t time = node.integer("time_axis");
  require((time == 0 || time == 1) && node.integer("batch_axis") == 1 - time,
          "time_axis and batch_axis must be 0 and 1, in either order");
  const Value given = node.input_of_shape(1, {x.dim(1 - time)});
  require_each(logical_and(less_equal(0, given), less_equal(given, real(x.dim(time)))), given, "the length",
               text_of("is outside 0 to ", x.dim(time)));
  const Value lengths = unsqueeze(given, {time});
  const Value steps = iota_along(node.program(), x.dim(time), time, 2);
  const Value sources =
      flat_positions({x.dim(0), x.dim(1)}, select(less(steps, lengths), lengths - 1 - steps, steps), time);
  return reshape(gather(reshape(x, {x.extent(0, 2), x.extent(2, x.rank())}), sources, 0), x.shape());
}

}  // namespace

void add_rearranging(Registry& ops) {
  ops.add("Tile", "Repeats the input along each axis.")
      .input("input", kAnyType)
      .input("repeats", kInt64)
      .output("output", kAnyType)
      .declare(same_rank)
      .lower(lower_tile);

  ops.add("DepthToSpace", "Moves channels into square blocks of pixels.")
      .input("input", kAnyType)
      .output("output", kAnyType)
      .required_attribute("blocksize", AttributeType::kInt)
      .attribute("mode", "DCR", {.since = 11})
      .one_of({"DCR", "CRD"})
      .lower(lower_depth_to_space);
  ops.add("SpaceToDepth", "Moves square blocks of pixels into channels.")
      .input("input", kAnyType)
      .output("output", kAnyType)
      .required_attribute("blocksize", AttributeType::kInt)
      .attribute("mode", "DCR", {.since = 28})
      .one_of({"DCR", "CRD"})
      .lower(lower_space_to_depth);

  ops.add("CenterCropPad", "Crops or pads with zeros around the centre, to the given sizes.")
      .since(18)
      .input("input_data", kNumbersOrBool)
      .input("shape", kIndices)
      .output("output_data", kNumbersOrBool)
      .optional_attribute("axes", AttributeType::kInts)
      .lower(lower_center_crop_pad);

  ops.add("Trilu", "Keeps the upper or lower triangle of each matrix, from diagonal k.")
      .since(14)
      .input("input", kNumbersOrBool)
      .optional_input("k", kInt64)
      .output("output", kNumbersOrBool)
      .attribute("upper", 1)
      .lower(lower_trilu);

  ops.add("ReverseSequence", "Reverses the first sequence_lens steps of each sequence.")
      .since(10)
      .input("input", kAnyType)
      .input("sequence_lens", kInt64)
      .output("Y", kAnyType)
      .attribute("batch_axis", 1)
      .attribute("time_axis", 0)
      .lower(lower_reverse_sequence);
}

}  // namespace ongrad
