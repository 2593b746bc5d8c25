#include "ops/families.h"
#include "ops/images.h"
#include "primitives/batch_norm.h"
#include "primitives/normalization.h"
#include "primitives/pooling.h"
#include "primitives/reductions.h"
#include "program/program.h"

namespace ongrad {
namespace {

Values lower_batch_norm(Node& node) {
  const Value input = node.input(0);
  const bool is_spatial = node.integer("spatial", 1) != 0;  // If not, each position of an image is a channel.
  const bool is_flat = input.rank() < 2 || !is_spatial;
  const int64_t lead = std::min<int64_t>(input.rank(), 1);
  const Value x =
      is_flat ? reshape(input, {input.extent(0, lead), input.extent(lead, input.rank())}) : to_channels_last(input);
  const int64_t channels = x.shape().back();
  const auto per_channel = [&](size_t index, std::string_view name) {
    const Value given = is_spatial ? node.input(index) : flatten(node.input(index));
    require(may_equal(given.shape(), {channels}), "input ", name, " is ", node.input(index).type(),
            "; expected one value for each of the ", channels, " channels");
    return cast(given, x.dtype());
  };
  const Value rows = reshape(x, {x.extent(0, x.rank() - 1), channels});
  const bool file_is_live = node.opset() < 14 ? node.has_output(1) : node.flag("training_mode");
  const bool is_untrained = node.operation().marks.is_untrained_batch_norm;
  const bool is_live =
      node.mode().live_batch_norm.value_or(file_is_live || (is_untrained && node.mode().trains_new_statistics));
  const Moments stored{per_channel(3, "input_mean"), per_channel(4, "input_var")};
  const Moments used = is_live ? column_moments(rows) : stored;

  const Value normalized =
      normalize_columns(rows, used, is_live, node.number("epsilon"), per_channel(1, "scale"), per_channel(2, "B"));
  const Value y = reshape(normalized, x.shape());
  // PyTorch exports a cumulative average as a momentum of 1, which would keep new statistics as they are.
  const float momentum = is_untrained && node.get<float>("momentum") == 1 ? 0.9F : node.get<float>("momentum");
  const auto running = [&](size_t index, Value current) {
    if (!is_live) return node.input(index);
    const auto update = [&](Value old) {
      return lerp(reshape(cast(current, old.dtype()), old.shape()), old, momentum);
    };
    node.update_statistic(index, update);
    return update(node.input(index));
  };
  // Where the statistics are ours to start, they follow PyTorch's rule, whose variance divides by n - 1.
  const bool is_unbiased = is_untrained && is_live && !file_is_live && rows.dim(0) > 1;
  const Value variance = is_unbiased ? used.variance * (real(rows.dim(0)) / real(rows.dim(0) - 1)) : used.variance;
  return {is_flat ? reshape(y, input.shape()) : to_channels_first(y), running(3, used.mean), running(4, variance),
          used.mean, used.variance};
}

Axes trailing_axes(const Node& node) {
  return axis_range(normalize_axis(node.integer("axis"), node.input(0).rank()), node.input(0).rank());
}

Values lower_layer_norm(Node& node) {
  const auto [y, mean, inverse] = standardize(node.input(0), trailing_axes(node), node.number("epsilon"));
  const Value scaled = y * broadcast_to(node.input(1), y.shape());
  const DType stash =
      node.integer("stash_type") == static_cast<int64_t>(DType::kFloat64) ? DType::kFloat64 : DType::kFloat32;
  return {node.input(2) ? scaled + broadcast_to(node.input(2), y.shape()) : scaled, cast(mean, stash),
          cast(inverse, stash)};
}

Values lower_rms_norm(Node& node) {
  const Normalized unit = scale_to_unit_square(node.input(0), trailing_axes(node), node.number("epsilon"));
  return {cast(unit.y, node.input(1).dtype()) * broadcast_to(node.input(1), unit.y.shape()),
          cast(unit.inverse_deviation, DType::kFloat32)};
}

/// Inputs 1 and 2 scale and shift each position along axis 1.
Value rescaled_channels(const Node& node, Value y) {
  const Axes later = axis_range(1, y.rank() - 1);
  return y * unsqueeze(node.input_of_shape(1, {y.shape()[1]}), later) +
         unsqueeze(node.input_of_shape(2, {y.shape()[1]}), later);
}

/// Inputs 1 and 2 scale and shift each channel, or each group. It works channels-last, like the convolutions around it.
/// None where that would not be faster.
Value normalized_groups(const Node& node, Value x, int64_t groups, bool scales_groups) {
  constexpr int64_t kFewestChannels = 8;
  if (!node.program().target().wants_idioms(x.dtype()) || !is_known(x.shape()) || element_count(x.shape()) == 0 ||
      x.rank() < 3 || x.dim(1) < kFewestChannels)
    return {};
  const int64_t channels = x.dim(1);
  const auto per_channel = [&](size_t index) {
    if (!scales_groups) return node.input_of_shape(index, {channels});
    return flatten(broadcast_to(unsqueeze(node.input_of_shape(index, {groups}), {1}), {groups, channels / groups}));
  };
  const Value last = to_channels_last(x);
  const Value y = normalize_groups(reshape(last, {x.dim(0), x.extent(2, x.rank()), channels}), channels / groups,
                                   node.number("epsilon"), per_channel(1), per_channel(2));
  return to_channels_first(reshape(y, last.shape()));
}

Value lower_instance_norm(Node& node) {
  const Value x = node.input(0);
  require(x.rank() >= 3, "the input is ", x.type(), "; expected images, channels and at least one spatial axis");
  // PyTorch exports GroupNorm as this, with each group reshaped into one channel.
  const Value source = made_by<Reshape>(x) != nullptr ? x.producer().inputs[0] : x;
  const bool has_groups = is_known(x.shape()) && is_known(source.shape()) && source.rank() >= 3 && x.dim(1) > 0 &&
                          source.dim(0) == x.dim(0) && source.dim(1) % x.dim(1) == 0;
  if (const Value y = normalized_groups(node, has_groups ? source : x, x.shape()[1], true))
    return reshape(y, x.shape());
  return rescaled_channels(node, standardize(x, axis_range(2, x.rank()), node.number("epsilon")).y);
}

Value lower_group_norm(Node& node) {
  const Value x = node.input(0);
  const int64_t groups = count_attribute(node, "num_groups");
  require(x.dim(1) % groups == 0, "input X is ", x.type(), ", whose channels do not divide into ", groups, " groups");
  if (const Value y = normalized_groups(node, x, groups, node.opset() < 21)) return y;
  const Value y = standardize(reshape(x, {x.shape()[0], groups, x.dim(1) / groups, x.extent(2, x.rank())}), {2, 3},
                              node.number("epsilon"))
                      .y;
  return node.opset() < 21 ? reshape(rescaled_channels(node, y), x.shape())
                           : rescaled_channels(node, reshape(y, x.shape()));
}

Value lower_mean_variance(Node& node) {
  const Value x = node.input(0);
  Axes axes = node.ints("axes", node.integer("across_channels", 0) != 0 ? Axes{0, 1, 2, 3} : Axes{0, 2, 3});
  if (axes.empty()) axes = axis_range(0, x.rank());
  const Value centered = x - reduce_mean(x, axes);
  if (node.integer("normalize_variance", 1) == 0) return centered;
  return centered /
         (root(reduce_mean(centered * centered, axes), 2) + (node.opset() < 29 ? 1e-9 : node.number("epsilon")));
}

Value lower_local_response(Node& node) {
  const Value x = to_channels_last(node.input(0));
  const int64_t size = count_attribute(node, "size");
  const Value squares = reshape(x * x, {x.extent(0, x.rank() - 1), x.dim(-1), 1});
  const Value sums =
      reshape(sum_pool(squares, {{x.dim(-1)}, {x.dim(-1)}, {size}, {1}, {1}, {(size - 1) / 2}}), x.shape());
  return to_channels_first(x *
                           pow(sums * (node.number("alpha") / real(size)) + node.number("bias"), -node.number("beta")));
}

void add_layer_normalizations(Registry& ops) {
  // ONNX has it from opset 17, but ONNX Runtime's optimizer writes it into older files too.
  ops.add("LayerNormalization",
          "Gives the axes from `axis` on a mean of 0 and a variance of 1, then scales and shifts.")
      .input("X", kFloats)
      .input("Scale", kFloats, {.use = Use::kParameter})
      .optional_input("B", kFloats, {.use = Use::kParameter})
      .output("Y", kFloats)
      .optional_output("Mean", kFloat32)
      .optional_output("InvStdDev", kFloat32)
      .attribute("axis", -1)
      .attribute("epsilon", 1e-5F)
      .attribute("stash_type", 1)
      .lower(lower_layer_norm);

  const auto add_rms = [](SchemaBuilder schema) {
    return schema.input("X", kFloats)
        .input("scale", kFloats.named("V"), {.use = Use::kParameter})
        .output("Y", kFloats.named("V"))
        .attribute("axis", -1)
        .attribute("epsilon", 1e-5F)
        .attribute("stash_type", 1);
  };
  add_rms(ops.add("RMSNormalization", "Gives the axes from `axis` on a mean square of 1, then scales."))
      .since(23)
      .lower(lower_rms_norm);
  add_rms(ops.add("SimplifiedLayerNormalization", "ONNX Runtime's name for RMSNormalization."))
      .optional_output("inv_std_var", kFloat32)
      .only_in_files()
      .lower(lower_rms_norm);
}

}  // namespace

void add_normalizations(Registry& ops) {
  ops.add("BatchNormalization",
          "Normalises each channel by the batch's statistics in training, and otherwise by the given ones.")
      .input("X", kFloats)
      .input("scale", kFloats.named("T1"), {.use = Use::kParameter})
      .input("B", kFloats.named("T1"), {.use = Use::kParameter})
      .input("input_mean", kFloats.named("T2"), {.use = Use::kStatistic})
      .input("input_var", kFloats.named("T2"), {.use = Use::kStatistic})
      .output("Y", kFloats)
      .optional_output("running_mean", kFloats.named("T2"))
      .optional_output("running_var", kFloats.named("T2"))
      .optional_output("saved_mean", kFloats, {.until = 14})
      .optional_output("saved_var", kFloats, {.until = 14})
      .attribute("epsilon", 1e-5F)
      .attribute("momentum", 0.9F)
      .attribute("is_test", 0, {.until = 7})
      .attribute("spatial", 1, {.until = 9})
      .attribute("training_mode", 0, {.since = 14})
      .saved_form({.most_outputs = 1, .dropped_attribute = "training_mode"})
      .lower(lower_batch_norm);
  add_layer_normalizations(ops);

  ops.add("InstanceNormalization", "Normalises each channel of each image, then scales and shifts.")
      .input("input", kFloats)
      .input("scale", kFloats, {.use = Use::kParameter})
      .input("B", kFloats, {.use = Use::kParameter})
      .output("output", kFloats)
      .attribute("epsilon", 1e-5F)
      .lower(lower_instance_norm);

  ops.add("GroupNormalization", "Normalises each group of channels of each image, then scales and shifts.")
      .since(18)
      .input("X", kFloats)
      .input("scale", kFloats, {.use = Use::kParameter})
      .input("bias", kFloats, {.use = Use::kParameter})
      .output("Y", kFloats)
      .required_attribute("num_groups", AttributeType::kInt)
      .attribute("epsilon", 1e-5F)
      .attribute("stash_type", 1, {.since = 21})
      .lower(lower_group_norm);

  ops.add("MeanVarianceNormalization", "Gives the axes, by default 0, 2 and 3, a mean of 0 and a variance of 1.")
      .input("X", kFloats)
      .output("Y", kFloats)
      .attribute("across_channels", 0, {.until = 9})
      .attribute("normalize_variance", 1, {.until = 9})
      .optional_attribute("axes", AttributeType::kInts, {.since = 9})
      .attribute("epsilon", 1e-9F, {.since = 29})
      .lower(lower_mean_variance);

  ops.add("LpNormalization", "Divides by the p-norm along an axis, unless that is 0.")
      .input("input", kFloats)
      .output("output", kFloats)
      .attribute("axis", -1)
      .attribute("p", 2)
      .lower([](Node& node) {
        const Value length = norm(node.input(0), {node.integer("axis")}, node.integer("p"));
        return node.input(0) / select(equal(length, 0), 1e-12, length);  // PyTorch's floor
      });

  ops.add("LRN", "Divides by a power of the mean square over neighbouring channels.")
      .input("X", kFloats)
      .output("Y", kFloats)
      .required_attribute("size", AttributeType::kInt)
      .attribute("alpha", 1e-4F)
      .attribute("beta", 0.75F)
      .attribute("bias", 1.0F)
      .lower(lower_local_response);
}

}  // namespace ongrad
