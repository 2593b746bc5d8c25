// Operators on the boxes of object detectors.
#include <algorithm>
#include <numeric>

#include "ops/families.h"
#include "ops/images.h"
#include "ops/interpolation.h"
#include "primitives/assembly.h"
#include "primitives/checks.h"
#include "primitives/host_loop.h"
#include "primitives/indexing.h"
#include "primitives/reductions.h"
#include "primitives/searching.h"
#include "program/program.h"

namespace ongrad {
namespace {

// Points have the axes [regions, rows, columns, samples down, samples across].
constexpr int64_t kPointRank = 5;

Value per_region(Value list) { return unsqueeze(list, axis_range(1, kPointRank)); }

Value steps_along(Value like, int64_t count, int64_t axis) {
  return cast(iota_along(like.program(), count, axis, kPointRank), like.dtype());
}

/// How many samples the largest bin needs. The others mask the rest.
int64_t most_of(Value counts) {
  const double most = concrete(reduce_max(flatten(counts), {0})).number_at(0);
  require(most <= 1 << 20, "a region is not finite, or far larger than any image");
  return static_cast<int64_t>(std::max(most, 1.0));
}

/// [regions, channels, rows, columns], from the first maximum of each bin's samples.
Value max_over_samples(Value samples) {
  const Value bins =
      reshape(samples, {samples.dim(0), samples.dim(1), samples.dim(2), samples.extent(3, 5), samples.dim(5)});
  return to_channels_first(squeeze(take_along(bins, arg_max(bins, 3), 3), {3}));
}

Value lower_roi_align(Node& node) {
  node.need_shapes();
  const Value x = node.input_of_rank(0, 4);
  const Value boxes = node.input_of_shape(1, {kUnknownDim, 4}) * node.number("spatial_scale");
  const bool is_centered = node.opset() >= 16 && node.choice("coordinate_transformation_mode") == 0;
  const int64_t ratio = node.integer("sampling_ratio");
  std::vector<Taps> axes;
  Value is_sample = node.program().scalar(DType::kBool, 1);
  Value sample_count = node.program().scalar(x.dtype(), 1);
  for (const int64_t axis : {0, 1}) {
    const Value start = per_region(entry(boxes, 1, 1 - axis));
    const Value length = per_region(entry(boxes, 1, 3 - axis)) - start;
    const int64_t bins = count_attribute(node, axis == 0 ? "output_height" : "output_width");
    const Value bin = (is_centered ? length : maximum(length, 1)) / real(bins);
    const Value count = ratio > 0 ? node.program().scalar(x.dtype(), real(ratio)) : relu(ceil(bin));
    const Value sample = steps_along(x, most_of(count), 3 + axis);
    const Value coordinate =
        start - (is_centered ? 0.5 : 0) + (steps_along(x, bins, 1 + axis) + (sample + 0.5) / maximum(count, 1)) * bin;
    const Value counts = logical_and(
        less(sample, count), logical_and(less_equal(-1, coordinate), less_equal(coordinate, real(x.dim(2 + axis)))));
    for (Tap& tap : axes.emplace_back(linear_taps(clamp(coordinate, 0, real(x.dim(2 + axis) - 1)))))
      tap.weight = select(counts, tap.weight, 0);
    is_sample = logical_and(is_sample, less(sample, maximum(count, 1)));
    sample_count = sample_count * maximum(count, 1);
  }
  const Value image = per_region(checked_indices(node.input_of_shape(2, {boxes.dim(0)}), x.dim(0)));
  if (node.choice("mode") == 0) {
    const Value sums = reduce_sum(interpolate(to_channels_last(x), image, axes), {3, 4});
    return to_channels_first(squeeze(sums / unsqueeze(sample_count, {-1}), {3, 4}));
  }
  const Values terms =
      weighted_pixels(to_channels_last(x), image, axes);  // ONNX takes the largest of these, not their sum.
  return max_over_samples(select(unsqueeze(is_sample, {-1}),
                                 std::accumulate(terms.begin() + 1, terms.end(), terms[0], maximum), -kInfinity));
}

Value lower_max_roi_pool(Node& node) {
  node.need_shapes();
  const Value x = node.input_of_rank(0, 4);
  const Value rois = node.input_of_shape(1, {kUnknownDim, 5});
  const Shape bins = node.sizes("pooled_shape");
  require(bins.size() == 2 && element_count(bins) > 0, "pooled_shape is ", bins, "; expected two sizes");
  const Value scaled = cast(rois, DType::kFloat32) * node.number("spatial_scale");
  const Value corners = sign(scaled) * floor(abs(scaled) + 0.5);
  std::vector<Taps> axes;
  for (const int64_t axis : {0, 1}) {
    const Value start = per_region(entry(corners, 1, 2 - axis));
    const Value bin = maximum(per_region(entry(corners, 1, 4 - axis)) - start + 1, 1) / real(bins[axis]);
    const Value index = steps_along(bin, bins[axis], 1 + axis);
    const Value first = clamp(floor(index * bin) + start, 0, real(x.dim(2 + axis)));
    const Value end = clamp(ceil((index + 1) * bin) + start, 0, real(x.dim(2 + axis)));
    const Value position = minimum(first + steps_along(bin, most_of(end - first), 3 + axis), end - 1);
    axes.push_back({{position, cast(less(first, end), x.dtype())}});
  }
  return max_over_samples(
      interpolate(to_channels_last(x), per_region(checked_indices(entry(rois, 1, 0), x.dim(0))), axes));
}

/// Each box is its two lowest coordinates, and then its two highest.
float overlap_of(const float* a, const float* b) {
  const auto shared = [&](int axis) {
    return std::max(std::min(a[axis + 2], b[axis + 2]) - std::max(a[axis], b[axis]), 0.0F);
  };
  const auto area = [](const float* box) { return (box[2] - box[0]) * (box[3] - box[1]); };
  const float both = shared(0) * shared(1);
  return both > 0 ? both / (area(a) + area(b) - both) : 0;
}

/// Operands: boxes and candidates in the order of their scores, the limit, the threshold, and which boxes are kept.
void suppress(const KernelCall& call, int64_t lists, int64_t size) {
  for (int64_t first = 0; first < lists * size; first += size) {
    const float* boxes = call.operand<float>(0) + 4 * first;
    uint8_t* is_kept = std::copy_n(call.operand<uint8_t>(1) + first, size, call.operand<uint8_t>(4) + first) - size;
    int64_t room = *call.operand<int64_t>(2);
    for (int64_t i = 0; i < size; ++i) {
      is_kept[i] = is_kept[i] != 0 && room > 0 ? 1 : 0;
      room -= is_kept[i];
      for (int64_t later = i + 1; is_kept[i] != 0 && later < size; ++later) {
        if (overlap_of(boxes + 4 * i, boxes + 4 * later) > *call.operand<float>(3)) is_kept[later] = 0;
      }
    }
  }
}

Value lower_non_max_suppression(Node& node) {
  node.need_shapes();
  const Value scores = node.input_of_rank(1, 3);
  const int64_t size = scores.dim(2);
  const Value given = node.input_of_shape(0, {scores.dim(0), size, 4});
  const Value a = part(given, 2, 0, 2);
  const Value b = part(given, 2, 2, 2);
  const Value boxes =
      concat(node.flag("center_point_box") ? Values{a - b / 2, a + b / 2} : Values{minimum(a, b), maximum(a, b)}, 2);
  const auto setting = [&](size_t index, DType dtype, double fallback) {
    return node.input(index) ? scalar_input(node, index) : node.program().scalar(dtype, fallback);
  };
  const Value order = arg_sort(scores, true);
  const Value sorted = gather(reshape(boxes, {boxes.extent(0, 2), 4}),
                              iota_along(node.program(), scores.dim(0), 0, 3) * real(size) + order, 0);
  const Value candidates = less(setting(4, DType::kFloat32, -kInfinity), take_along(scores, order, 2));
  const Value kept = true_positions(
      host_loop({sorted, candidates, setting(2, DType::kInt64, 0), setting(3, DType::kFloat32, 0)}, candidates.type(),
                [lists = scores.extent(0, 2), size](const KernelCall& call) { suppress(call, lists, size); }));
  return stack({kept / real(scores.extent(1, 3)), remainder(kept / real(size), real(scores.dim(1))),
                gather(flatten(order), kept, 0)},
               1);
}

}  // namespace

void add_regions(Registry& ops) {
  ops.add("RoiAlign", "Pools each region into a fixed number of bins, from points between the pixels.")
      .since(10)
      .input("X", kFloats)
      .input("rois", kFloats, {.use = Use::kFixture})
      .input("batch_indices", kInt64)
      .output("Y", kFloats)
      .attribute("mode", "avg")
      .one_of({"avg", "max"})
      .attribute("output_height", 1)
      .attribute("output_width", 1)
      .attribute("sampling_ratio", 0)
      .attribute("spatial_scale", 1.0F)
      .attribute("coordinate_transformation_mode", "half_pixel", {.since = 16})
      .one_of({"half_pixel", "output_half_pixel"})
      .lower(lower_roi_align);

  ops.add("MaxRoiPool", "The maximum of each of a fixed number of bins in each region.")
      .input("X", kFloats)
      .input("rois", kFloats, {.use = Use::kSetting})
      .output("Y", kFloats)
      .required_attribute("pooled_shape", AttributeType::kInts)
      .attribute("spatial_scale", 1.0F)
      .lower(lower_max_roi_pool);

  constexpr ArgumentTraits kSetting{.use = Use::kSetting};
  ops.add("NonMaxSuppression", "The image, class and index of each box that no better one overlaps too much.")
      .since(10)
      .input("boxes", kFloat32, kSetting)
      .input("scores", kFloat32, kSetting)
      .optional_input("max_output_boxes_per_class", kInt64)
      .optional_input("iou_threshold", kFloat32, kSetting)
      .optional_input("score_threshold", kFloat32, kSetting)
      .output("selected_indices", kInt64)
      .attribute("center_point_box", 0)
      .lower(lower_non_max_suppression);
}

}  // namespace ongrad
