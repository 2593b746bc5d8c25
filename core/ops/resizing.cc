// Resizing works on one axis at a time. Its positions and weights are formulas.
#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "ops/families.h"
#include "ops/interpolation.h"
#include "primitives/checks.h"
#include "primitives/indexing.h"
#include "primitives/reductions.h"
#include "primitives/resampling.h"
#include "program/program.h"

namespace ongrad {
namespace {

enum class Mode { kNearest, kLinear, kCubic };
enum class Mapping { kHalfPixel, kSymmetric, kPyTorch, kAlignCorners, kAsymmetric, kForNearest, kCrop };

struct Resizing {
  int64_t axis, size;
  double scale;
  Value crop_start = {}, crop_end = {};
};

bool is_given(Value input) { return input && element_count(input.shape()) != 0; }

std::vector<double> scales_of(const Node& node) {
  if (const auto* attribute = node.find<Floats>("scales")) return {attribute->begin(), attribute->end()};
  const Value input = node.input(node.opset() < 11 ? 1 : 2);
  const Tensor given = is_given(input) ? concrete(input) : Tensor::of_ints({});
  std::vector<double> scales;
  for (int64_t i = 0; i < given.count(); ++i) scales.push_back(given.number_at(i));
  return scales;
}

std::vector<Resizing> resizings_of(const Node& node) {
  const Value x = node.input(0);
  const Axes axes = node.ints("axes", axis_range(0, x.rank()));
  normalize_axes(axes, x.rank());  // Refuses repeats.
  std::vector<double> scales = scales_of(node);
  const Shape sizes = is_given(node.input(3)) ? node.sizes("sizes") : Shape();
  require(scales.empty() != sizes.empty() && scales.size() + sizes.size() == axes.size(),
          "it needs either scales or sizes, with ", axes.size(), " numbers");
  for (size_t i = 0; i < sizes.size(); ++i)
    scales.push_back(x.dim(axes[i]) == sizes[i] ? 1 : real(sizes[i]) / real(x.dim(axes[i])));
  const size_t policy = node.opset() < 18 || sizes.empty() ? 0 : node.choice("keep_aspect_ratio_policy");
  if (policy != 0) scales.assign(axes.size(), policy == 1 ? std::ranges::min(scales) : std::ranges::max(scales));

  std::vector<Resizing> resizings;
  for (size_t i = 0; i < axes.size(); ++i) {
    const double exact = scales[i] * real(x.dim(axes[i]));
    require(scales[i] > 0 && exact <= real(kMaxElements), "the scale of axis ", axes[i], " is ", scales[i]);
    // A scale is a float32, so 0.7 of 10 must still be 7.
    const double size = sizes.empty()
                            ? std::floor(static_cast<float>(scales[i]) == 1 ? exact : static_cast<float>(exact))
                            : std::round(exact);
    resizings.push_back({normalize_axis(axes[i], x.rank()), static_cast<int64_t>(size), scales[i]});
  }
  return resizings;
}

/// Where in the input each position of the output lies.
Value coordinates(Mapping mapping, Value x, const Resizing& to) {
  const Value positions = cast(iota(x.program(), to.size), DType::kFloat64);
  const double from = real(x.dim(to.axis));
  const Value centered = (positions + 0.5) / to.scale - 0.5;
  switch (mapping) {
    case Mapping::kHalfPixel:
      return centered;
    case Mapping::kSymmetric:
      return centered + (from - real(to.size) / to.scale) / 2;
    case Mapping::kPyTorch:
      return to.size > 1 ? centered : positions;
    case Mapping::kAlignCorners:
      return to.size > 1 ? positions * (from - 1) / real(to.size - 1) : positions;
    case Mapping::kAsymmetric:
      return positions / to.scale;
    case Mapping::kForNearest:
      return (positions + 0.5) / to.scale;
    default:
      return lerp(to.crop_start, to.crop_end, to.size > 1 ? positions / real(to.size - 1) : positions + 0.5) *
             (from - 1);
  }
}

Value nearest(const Node& node, Value coordinate, double scale) {
  coordinate = cast(coordinate, DType::kFloat32);  // Other runtimes round so, and ties must agree.
  if (node.opset() < 11) return scale < 1 ? ceil(coordinate) : floor(coordinate);
  const size_t rule = node.choice("nearest_mode");
  return rule < 2 ? ceil(coordinate - (rule == 0 ? 0.5 : 0)) : floor(coordinate + (rule == 2 ? 0.5 : 0));
}

/// From the positions along the axis that each result reads, and their weights, both [size, taps].
Value weighted_taps(Value x, int64_t axis, Value positions, Value weights) {
  const Value sources = cast(clamp(positions, 0, real(x.dim(axis) - 1)), DType::kInt64);
  if (x.dtype() == DType::kFloat32 && positions.is_static() && x.dim(axis) > 0 &&
      positions.extent(0, 2) <= kMostResamplingTerms) {
    const Tensor from = concrete(sources);
    const Tensor factors = weights ? concrete(cast(weights, x.dtype())) : Tensor();
    std::vector<ResamplingTerm> terms;
    for (int64_t i = 0, taps = positions.dim(1); i < from.count(); ++i)
      terms.push_back({i / taps, from.data<int64_t>()[i], weights ? factors.data<float>()[i] : 1});
    return resample(x, axis, positions.dim(0), std::move(terms));
  }
  Value taps = gather(x, sources, axis);
  if (weights) taps = taps * unsqueeze(cast(weights, x.dtype()), axis_range(2, x.rank() - axis + 1));
  return squeeze(reduce_sum(taps, {axis + 1}), {axis + 1});
}

Value resized(const Node& node, Mode mode, Value x, const Resizing& to, Value coordinate) {
  const int64_t from = x.dim(to.axis);
  if (mode == Mode::kNearest) return weighted_taps(x, to.axis, unsqueeze(nearest(node, coordinate, to.scale), {1}), {});

  const bool is_antialiased = node.integer("antialias", 0) != 0;
  const double density = is_antialiased ? std::min(to.scale, 1.0) : 1;
  require(density * real(kMaxElements) >= 1, "the scale ", to.scale, " is too small to antialias");
  const auto reach = static_cast<int64_t>(std::ceil((mode == Mode::kLinear ? 1 : 2) / density));
  const Value center = unsqueeze(coordinate, {1});
  const Value positions = floor(center) + cast(iota(node.program(), 2 * reach), DType::kFloat64) - real(reach - 1);
  const Value distance = select(less(center, positions), positions - center, center - positions) * density;
  Value weights = mode == Mode::kLinear ? select(less_equal(distance, 1), 1 - distance, 0)
                                        : cubic_weight(distance, node.number("cubic_coeff_a"));
  const bool excludes = node.integer("exclude_outside", 0) != 0;
  if (excludes) weights = without_outside({{positions, weights}}, from)[0].weight;
  if (excludes || is_antialiased) weights = weights / reduce_sum(weights, {1});
  return weighted_taps(x, to.axis, positions, weights);
}

Value lower_resize(Node& node) {
  const bool is_old = node.opset() < 11;
  const auto mode = static_cast<Mode>(std::min<size_t>(node.choice("mode"), is_old ? 1 : 2));
  const Mapping mapping =
      is_old ? Mapping::kAsymmetric : static_cast<Mapping>(node.choice("coordinate_transformation_mode"));
  const DType dtype = node.input(0).dtype();
  Value x = is_float(dtype) || mode == Mode::kNearest ? node.input(0) : cast(node.input(0), DType::kFloat64);
  std::vector<Resizing> resizings = resizings_of(node);
  const int64_t count = std::ssize(resizings);
  Value is_outside;
  for (int64_t i = 0; i < count; ++i) {
    Resizing& to = resizings[i];
    if (mapping == Mapping::kCrop) {
      require(is_given(node.input(1)), "tf_crop_and_resize needs a roi");
      const Value roi = cast(node.input_of_shape(1, {2 * count}), DType::kFloat64);
      std::tie(to.crop_start, to.crop_end) = std::pair(entry(roi, 0, i), entry(roi, 0, count + i));
    } else if (to.scale == 1) {
      continue;
    }
    const Value coordinate = coordinates(mapping, x, to);
    if (mapping == Mapping::kCrop) {
      const Value beyond = unsqueeze(logical_or(less(coordinate, 0), less(real(x.dim(to.axis) - 1), coordinate)),
                                     axis_range(1, x.rank() - to.axis));
      is_outside = is_outside ? logical_or(is_outside, beyond) : beyond;
    }
    x = resized(node, mode, x, to, coordinate);
  }
  if (is_outside) x = select(is_outside, node.number("extrapolation_value"), x);
  return cast(x, dtype);
}

/// An axis with the scale 1, such as that of the channels, keeps its size.
std::vector<DeclaredType> declare_resize(const Operation& node) {
  DeclaredType type = same_rank(node).front();
  const std::optional<Shape>& given = node.inputs[0].type().shape;
  const Tensor scales = node.inputs.size() > 2 && node.inputs[2] ? node.inputs[2].type().value : Tensor();
  if (!given || !type.shape || !scales || scales.count() != std::ssize(*given) ||
      find_attribute<Ints>(node.attributes, "axes") != nullptr)
    return {type};
  for (int64_t axis = 0; axis < scales.count(); ++axis) {
    if (scales.number_at(axis) == 1) (*type.shape)[axis] = (*given)[axis];
  }
  return {type};
}

}  // namespace

void add_resizing(Registry& ops) {
  ops.add("Resize", "Scales the axes, by the nearest, linear or cubic rule.")
      .since(10)
      .input("X", kNumbersOrBool)
      .optional_input("roi", kFloats.named("T2"), {.use = Use::kFixture, .since = 11})
      .optional_input("scales", kFloat32, {.use = Use::kSetting})
      .optional_input("sizes", kInt64, {.since = 11})
      .output("Y", kNumbersOrBool)
      .attribute("mode", "nearest", {.until = 11})
      .one_of({"nearest", "linear", "bilinear"})
      .attribute("mode", "nearest", {.since = 11})
      .one_of({"nearest", "linear", "cubic"})
      .attribute("coordinate_transformation_mode", "half_pixel", {.since = 11})
      .one_of({"half_pixel", "half_pixel_symmetric", "pytorch_half_pixel", "align_corners", "asymmetric",
               "tf_half_pixel_for_nn", "tf_crop_and_resize"})
      .attribute("cubic_coeff_a", -0.75F, {.since = 11})
      .attribute("exclude_outside", 0, {.since = 11})
      .attribute("extrapolation_value", 0.0F, {.since = 11})
      .attribute("nearest_mode", "round_prefer_floor", {.since = 11})
      .one_of({"round_prefer_floor", "ceil", "round_prefer_ceil", "floor"})
      .attribute("antialias", 0, {.since = 18})
      .optional_attribute("axes", AttributeType::kInts, {.since = 18})
      .attribute("keep_aspect_ratio_policy", "stretch", {.since = 18})
      .one_of({"stretch", "not_larger", "not_smaller"})
      .declare(declare_resize)
      .lower(lower_resize);

  ops.add("Upsample", "The former name of Resize.")
      .until(10)
      .input("X", kNumbersOrBool)
      .input("scales", kFloat32, {.use = Use::kSetting, .since = 9})
      .output("Y", kNumbersOrBool)
      .attribute("mode", "nearest")
      .one_of({"nearest", "linear", "bilinear"})
      .required_attribute("scales", AttributeType::kFloats, {.until = 9})
      .lower(lower_resize);
}

}  // namespace ongrad
