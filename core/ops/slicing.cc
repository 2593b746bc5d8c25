// Operators that take tensors apart and put them together.
#include <algorithm>
#include <numeric>

#include "base/limits.h"
#include "ops/families.h"
#include "primitives/assembly.h"
#include "primitives/indexing.h"
#include "primitives/resampling.h"
#include "program/program.h"

namespace ongrad {
namespace {

Value lower_slice(Node& node) {
  const Value x = node.input(0);
  const Ints starts = node.ints("starts", {});
  const Ints ends = node.ints("ends", {});
  const Axes axes = node.ints("axes", axis_range(0, std::ssize(starts)));
  const Ints steps = node.ints("steps", Ints(starts.size(), 1));
  require(ends.size() == starts.size() && axes.size() == starts.size() && steps.size() == starts.size(),
          "starts, ends, axes and steps must have one length");
  normalize_axes(axes, x.rank());  // Refuses repeats.
  Region region = Region::all_of(x.shape());
  for (size_t i = 0; i < axes.size(); ++i) {
    const int64_t axis = normalize_axis(axes[i], x.rank());
    const int64_t size = x.dim(axis);
    const int64_t step = std::clamp(steps[i], -kMaxElements, kMaxElements);
    require(step != 0, "a step is 0");
    if (size == 0) continue;
    const auto position = [&](int64_t index, int64_t lowest) {
      return std::clamp(index < 0 ? index + size : index, lowest, step > 0 ? size : size - 1);
    };
    const int64_t start = position(starts[i], 0);
    const int64_t end = position(ends[i], step > 0 ? 0 : -1);
    region.starts[axis] = start;
    region.steps[axis] = step;
    region.shape[axis] = ceil_div(std::max<int64_t>(step > 0 ? end - start : start - end, 0), std::abs(step));
  }
  return slice(x, region);
}

Values lower_split(Node& node) {
  const Value x = node.input(0);
  const int64_t axis = normalize_axis(node.integer("axis"), x.rank());
  const int64_t total = x.dim(axis);
  const int count = node.output_count();
  const auto* stated = node.find<int64_t>("num_outputs");
  require(stated == nullptr || *stated == count, "num_outputs differs from the ", count, " outputs that it has");
  Ints sizes = node.sizes("split");
  if (sizes.empty()) {
    require(stated != nullptr || total % count == 0, "an axis of size ", total, " does not split evenly in ", count);
    const int64_t part = ceil_div(total, count);
    for (int i = 0; i < count; ++i) sizes.push_back(std::clamp<int64_t>(total - i * part, 0, part));
  }
  require(std::ssize(sizes) == count && std::reduce(sizes.begin(), sizes.end()) == total, "split is ", sizes,
          "; expected ", count, " sizes that add up to ", total);
  Values parts;
  int64_t start = 0;
  for (const int64_t size : sizes)
    parts.push_back(slice(x, Region::along(x.shape(), axis, std::exchange(start, start + size), size)));
  return parts;
}

std::vector<DeclaredType> declare_split(const Operation& node) {
  const auto* stated = find_attribute<int64_t>(node.attributes, "num_outputs");
  const std::optional<Shape> sizes =
      node.inputs.size() > 1 && node.inputs[1] ? node.inputs[1].type().shape : std::nullopt;
  const int64_t count = stated != nullptr ? *stated : sizes ? element_count(*sizes) : kUnknownDim;
  require(count > 0 && count <= kMaxOutputs, "it needs num_outputs, or a split of known length, from 1 to ",
          kMaxOutputs);
  return std::vector<DeclaredType>(count, {node.inputs[0].type().dtype, std::nullopt});
}

/// The position of the data that a position outside it shows.
int64_t padding_source(const std::string& mode, int64_t position, int64_t size) {
  const auto modulo = [&](int64_t period) { return (position % period + period) % period; };
  if (mode == "edge" || size == 1) return std::clamp<int64_t>(position, 0, size - 1);
  if (mode == "wrap") return modulo(size);
  return size - 1 - std::abs(modulo(2 * size - 2) - (size - 1));
}

Value lower_pad(Node& node) {
  Value x = node.input(0);
  node.choice("mode");
  const auto& mode = node.get<std::string>("mode");
  const Axes axes = node.ints("axes", axis_range(0, x.rank()));
  const Ints pads = node.ints("pads", {});
  require(pads.size() == 2 * axes.size(), "pads is ", pads, "; expected ", 2 * axes.size(), " numbers");
  normalize_axes(axes, x.rank());           // Refuses repeats.
  Region kept = Region::all_of(x.shape());  // A negative pad crops.
  Region inside = kept;
  Shape padded = x.shape();
  for (size_t i = 0; i < axes.size(); ++i) {
    const int64_t axis = normalize_axis(axes[i], x.rank());
    const int64_t before = std::clamp(pads[i], -kMaxElements, kMaxElements);
    const int64_t after = std::clamp(pads[axes.size() + i], -kMaxElements, kMaxElements);
    if (before == 0 && after == 0) continue;
    padded[axis] = x.dim(axis) + before + after;
    kept.starts[axis] = std::max<int64_t>(-before, 0);
    inside.starts[axis] = std::max<int64_t>(before, 0);
    inside.shape[axis] = kept.shape[axis] = padded[axis] - inside.starts[axis] - std::max<int64_t>(after, 0);
    require(kept.shape[axis] >= (mode == "constant" ? 0 : 1), "pads ", pads, " leave nothing of ", x.type());
  }
  x = slice(x, kept);
  if (padded == x.shape()) return x;
  if (mode == "constant") {
    const auto* attribute = node.find<float>("value");
    const Value fill =
        node.input(2) ? scalar_input(node, 2) : node.program().scalar(x.dtype(), attribute != nullptr ? *attribute : 0);
    return replace_region(broadcast_to(fill, padded), inside, x);
  }
  for (int64_t axis = 0; axis < x.rank(); ++axis) {
    if (padded[axis] == x.shape()[axis]) continue;
    const Tensor sources = Tensor::uninitialized({DType::kInt64, {padded[axis]}});
    for (int64_t i = 0; i < padded[axis]; ++i)
      sources.data<int64_t>()[i] = padding_source(mode, i - inside.starts[axis], x.dim(axis));
    if (x.dtype() != DType::kFloat32 || padded[axis] > kMostResamplingTerms) {
      x = gather(x, node.program().constant(sources), axis);
      continue;
    }
    std::vector<ResamplingTerm> terms;
    for (int64_t i = 0; i < padded[axis]; ++i) terms.push_back({i, sources.data<int64_t>()[i], 1});
    x = resample(x, axis, padded[axis], std::move(terms));
  }
  return x;
}

}  // namespace

void add_slicing(Registry& ops) {
  ops.add("Slice", "From `starts` up to `ends`, `steps` apart, along the given axes.")
      .input("data", kAnyType)
      .input("starts", kIndices, {.since = 10})
      .input("ends", kIndices, {.since = 10})
      .optional_input("axes", kIndices, {.since = 10})
      .optional_input("steps", kIndices, {.since = 10})
      .output("output", kAnyType)
      .required_attribute("starts", AttributeType::kInts, {.until = 10})
      .required_attribute("ends", AttributeType::kInts, {.until = 10})
      .optional_attribute("axes", AttributeType::kInts, {.until = 10})
      .declare(same_rank)
      .lower(lower_slice);

  ops.add("DynamicSlice", "The experimental form of Slice with inputs.")
      .until(10)
      .input("data", kAnyType)
      .input("starts", kIndices)
      .input("ends", kIndices)
      .optional_input("axes", kIndices)
      .output("output", kAnyType)
      .lower(lower_slice);

  ops.add("Split", "Cuts the input along an axis, into the given sizes or into num_outputs parts.")
      .input("input", kAnyType)
      .optional_input("split", kInt64, {.since = 13})
      .variadic_output("outputs", kAnyType)
      .attribute("axis", 0)
      .optional_attribute("split", AttributeType::kInts, {.until = 13})
      .optional_attribute("num_outputs", AttributeType::kInt, {.since = 18})
      .declare(declare_split)
      .lower(lower_split);

  ops.add("Concat", "Joins the inputs along an axis.")
      .variadic_input("inputs", kAnyType)
      .output("concat_result", kAnyType)
      .required_attribute("axis", AttributeType::kInt)
      .lower([](Node& node) { return concat(node.inputs(), node.integer("axis")); });

  ops.add("Pad", "Adds elements before and after the data along each axis; a negative pad removes some.")
      .input("data", kAnyType)
      .input("pads", kInt64, {.since = 11})
      .optional_input("constant_value", kAnyType, {.use = Use::kFixture, .since = 11})
      .optional_input("axes", kIndices, {.since = 18})
      .output("output", kAnyType)
      .attribute("mode", "constant")
      .one_of({"constant", "reflect", "edge", "wrap"})
      .required_attribute("pads", AttributeType::kInts, {.until = 11})
      .attribute("value", 0.0F, {.until = 11})
      .declare(same_rank)
      .lower(lower_pad);
}

}  // namespace ongrad
