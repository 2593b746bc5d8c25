#include "ops/families.h"
#include "ops/images.h"
#include "program/batch_norm.h"

namespace ongrad {
namespace {

Values lower_batch_norm(Node& node) {
  if (node.opset() < 9 && !node.flag("spatial")) fail(ErrorCode::kUnsupported, "spatial=0 is not supported");
  const Value input = node.input(0);
  const Value x = input.rank() < 2 ? reshape(input, {input.extent(0, input.rank()), 1}) : to_channels_last(input);
  const int64_t channels = x.shape().back();
  const auto per_channel = [&](size_t index, std::string_view name) {
    require(may_equal(node.input(index).shape(), {channels}), "input ", name, " is ", node.input(index).type(),
            "; expected one value for each of the ", channels, " channels");
    return cast(node.input(index), x.dtype());
  };
  const Value rows = reshape(x, {x.extent(0, x.rank() - 1), channels});
  const bool file_is_live = node.opset() < 14 ? node.has_output(1) : node.flag("training_mode");
  const bool is_live = node.mode().live_batch_norm.value_or(file_is_live);
  const Moments stored{per_channel(3, "input_mean"), per_channel(4, "input_var")};
  const Moments used = is_live ? column_moments(rows) : stored;

  const Value scale = per_channel(1, "scale") / sqrt(used.variance + node.get<float>("epsilon"));
  const Value y = reshape(rescale_columns(rows, used.mean, scale, per_channel(2, "B")), x.shape());
  const auto running = [&](size_t index, Value current) {
    if (!is_live) return node.input(index);
    const auto update = [&](Value old) { return lerp(cast(current, old.dtype()), old, node.get<float>("momentum")); };
    node.update_statistic(index, update);
    return update(node.input(index));
  };
  return {input.rank() < 2 ? reshape(y, input.shape()) : to_channels_first(y), running(3, used.mean),
          running(4, used.variance), used.mean, used.variance};
}

void batch_norm_to_inference(Operation& node) {
  node.output_names.resize(1);
  std::erase_if(node.attributes, [](const Attribute& attribute) { return attribute.name == "training_mode"; });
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
      .attribute("spatial", 1, {.until = 9})
      .attribute("training_mode", 0, {.since = 14})
      .to_inference(batch_norm_to_inference)
      .lower(lower_batch_norm);
}

}  // namespace ongrad
