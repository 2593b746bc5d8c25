#include "primitives/attention.h"

#include "primitives/differentiate.h"
#include "primitives/elementwise.h"
#include "primitives/matmul.h"
#include "primitives/random.h"
#include "primitives/softmax.h"
#include "primitives/views.h"
#include "program/program.h"

namespace ongrad {
namespace {

Value plain_attention(const AttentionSettings& settings, const Values& in) {
  const Value scaled = matmul(in[0], swap_last_axes(in[1])) * settings.scale;
  const Value scores = settings.masked(settings.cap ? tanh(scaled) * *settings.cap : scaled,
                                       settings.has_mask ? in[settings.mask_input()] : Value(),
                                       settings.hidden_score ? in[settings.visible_input()] : Value());
  Value weights = settings.zeroes_nan ? masked_softmax(scores, -1, scores) : softmax(scores, -1);
  if (settings.dropout) {
    const auto [ratio, factor, stream] = *settings.dropout;
    const Value noise = uniform_noise(in[settings.dropout_input()], stream, weights.shape());
    weights = select(less_equal(ratio, noise), weights * factor, 0);
  }
  return matmul(weights, in[2]);
}

}  // namespace

Value AttentionSettings::masked(Value scores, Value mask, Value visible) const {
  if (visible && !hides_last) scores = select(visible, scores, *hidden_score);
  if (mask) scores = scores + mask;
  return visible && hides_last ? select(visible, scores, *hidden_score) : scores;
}

TensorTypes AttentionGradient::infer(const Values& inputs) const {
  return {inputs[0].type(), inputs[1].type(), inputs[2].type()};
}

Values AttentionGradient::decompose(const Values& inputs) const {
  Values own = inputs;
  for (Value& input : own) input = watch(input);
  const Values sources(own.begin(), own.begin() + 3);
  return gradients({plain_attention(settings, own)}, {own.back()}, sources, sources);
}

Value Attention::decompose(const Values& inputs) const { return plain_attention(settings, inputs); }

TensorType Attention::infer(const Values& inputs) const {
  TensorType type = inputs[0].type();
  type.shape.back() = inputs[2].shape().back();
  return type;
}

void Attention::vjp(Backward& backward) const {
  if (settings.has_mask && backward.wants(settings.mask_input()))
    return backward.add_through([&](const Values& in) { return Values{plain_attention(settings, in)}; });
  Values all = backward.inputs();
  all.push_back(backward.gradient());
  const Values& found = emit_all(AttentionGradient{settings}, all);
  for (size_t i = 0; i < found.size(); ++i) backward.add(i, found[i]);
}

}  // namespace ongrad
