#include "program/attention.h"

#include "program/differentiate.h"
#include "program/elementwise.h"
#include "program/matmul.h"
#include "program/program.h"
#include "program/softmax.h"
#include "program/views.h"

namespace ongrad {
namespace {

constexpr size_t kMask = 3;

Value plain_attention(const AttentionSettings& settings, const Values& in) {
  const Value product = matmul(in[0], swap_last_axes(in[1])) * settings.scale;
  const Value scores = settings.has_mask ? product + in[kMask] : product;
  return matmul(settings.zeroes_nan ? masked_softmax(scores, -1, scores) : softmax(scores, -1), in[2]);
}

/// What the two kernels accept and give.
struct Layered {
  AttentionSettings settings;

  bool operator==(const Layered&) const = default;
  bool accepts(size_t index, const Layout& input) const {
    return !settings.has_mask || index != kMask || input.strides.back() == 1;
  }
  /// That of the queries, so that joining the heads again moves nothing.
  Axes output_order(const Layouts& inputs) const {
    Axes order = inputs[0].axis_order();
    return order.back() + 1 == std::ssize(order) ? order : Axes();
  }
};

/// From the same inputs, and then the gradient of the result.
struct AttentionGradient : Layered {
  TensorTypes infer(const Values& inputs) const { return {inputs[0].type(), inputs[1].type(), inputs[2].type()}; }
  Kernel kernel(const Layouts& inputs, const Layouts& outputs) const {
    return attention_gradient_kernel(settings, inputs, outputs);
  }
  void vjp(Backward& backward) const {
    backward.add_through([&](const Values& in) {
      const Values sources(in.begin(), in.begin() + kMask);
      return gradients({plain_attention(settings, in)}, {in.back()}, sources, sources);
    });
  }
};

struct Attention : Layered {
  TensorType infer(const Values& inputs) const {
    TensorType type = inputs[0].type();
    type.shape.back() = inputs[2].shape().back();
    return type;
  }
  Kernel kernel(const Layouts& inputs, const Layouts& outputs) const {
    return attention_kernel(settings, inputs, outputs);
  }
  void vjp(Backward& backward) const {
    if (settings.has_mask && backward.wants(kMask))
      return backward.add_through([&](const Values& in) { return Values{plain_attention(settings, in)}; });
    Values all = backward.inputs();
    all.push_back(backward.gradient());
    const Values& found = emit_all(AttentionGradient{{settings}}, all);
    for (size_t i = 0; i < found.size(); ++i) backward.add(i, found[i]);
  }
};

}  // namespace

Value fused_attention(const AttentionSettings& settings, const Values& inputs) {
  return emit(Attention{{settings}}, inputs);
}

}  // namespace ongrad
