// Attention in tiles, whose memory is linear in the length.
#include "backends/vulkan/kernels/kernels.h"
#include "program/program.h"

namespace ongrad::vulkan {
namespace {

constexpr int64_t kAttentionTile = 32, kWidestHead = 128;

/// Those of attention.comp.
enum class AttentionPass { kForward, kQueries, kKeys };

void add_matrices(Fields& record, std::optional<Address> address, const Layout& layout) {
  if (!address) return void(record.add(Wide{0}, Wide{0}, 0, 0, 0, 0));
  record.add(*address, Walk::over(layout, axis_range(0, std::ssize(layout.shape) - 2)), layout.strides.end()[-2],
             layout.strides.back(), layout.shape.end()[-2], layout.shape.back());
}

Dispatch attention_dispatch(const Step& step, const AttentionSettings& settings, AttentionPass pass) {
  Fields record;
  const auto add_input = [&](bool exists, size_t input) {
    add_matrices(record, exists ? std::optional(buffer_of(input)) : std::nullopt,
                 step.inputs[exists ? input : 0].layout);
  };
  for (size_t input = 0; input < 3; ++input) add_input(true, input);
  add_input(settings.has_mask, settings.mask_input());
  add_input(settings.hidden_score.has_value(), settings.visible_input());
  add_input(pass != AttentionPass::kForward, settings.input_count());
  const bool owns_keys = pass == AttentionPass::kKeys;
  add_matrices(record, output_of(step, owns_keys ? 1 : 0), step.outputs[owns_keys ? 1 : 0].layout);
  add_matrices(record, owns_keys ? std::optional(output_of(step, 2)) : std::nullopt, step.outputs.back().layout);

  const Shape& q = step.inputs[0].layout.shape;
  const Shape& v = step.inputs[2].layout.shape;
  const int64_t batches = element_count(std::span(q).first(q.size() - 2));
  const AttentionSettings::Dropout dropout = settings.dropout.value_or(AttentionSettings::Dropout());
  record.add(pass != AttentionPass::kForward ? std::optional(scratch_of(step, !owns_keys)) : std::nullopt,
             settings.dropout ? std::optional(input_of(step, settings.dropout_input())) : std::nullopt,
             Wide{dropout.stream}, settings.scale, settings.cap.value_or(0), settings.hidden_score.value_or(0),
             dropout.ratio, dropout.factor, settings.cap.has_value(), settings.hides_last, settings.zeroes_nan);
  return {shader_with("attention", pass, ceil_div(std::max(q.back(), v.back()), kAttentionTile)),
          record,
          batches * ceil_div((owns_keys ? v : q).end()[-2], kAttentionTile),
          false,
          false,
          static_cast<double>(16 * kAttentionTile * (owns_keys ? q : v).end()[-2] * (q.back() + v.back() + 32))};
}

}  // namespace

/// The tiles do twice the multiplications of the plain formula, so they pay only where its weights would be large.
bool suits_attention_tiles(const Values& inputs) {
  return inputs[0].dim(-2) * inputs[1].dim(-2) >= int64_t{256} * 256 && inputs[2].dim(-1) > 0 &&
         std::max(inputs[0].dim(-1), inputs[2].dim(-1)) <= kWidestHead;
}

FoundKernel attention_kernel(const Step& step, const AttentionSettings& settings, bool is_gradient) {
  const Layout& q = step.inputs[0].layout;
  const Shape& v = step.inputs[2].layout.shape;
  const int64_t queries = q.count() / q.shape.back();
  const int64_t flops = 2 * queries * v.end()[-2] * (q.shape.back() + v.back());
  if (!is_gradient)
    return DeviceKernel{"attention", flops, {attention_dispatch(step, settings, AttentionPass::kForward)}};
  return DeviceKernel{"attention gradient",
                      2 * flops,
                      {attention_dispatch(step, settings, AttentionPass::kQueries),
                       attention_dispatch(step, settings, AttentionPass::kKeys)},
                      {queries * 4 * sizeof(float)}};
}

}  // namespace ongrad::vulkan
