// Scaled dot-product attention as one primitive, so that a back end need not store its weights.
#pragma once

#include "program/value.h"

namespace ongrad {

struct AttentionSettings {
  double scale;
  bool has_mask;
  bool zeroes_nan;  // as PyTorch does for a query whose keys are all masked

  bool operator==(const AttentionSettings&) const = default;
};

/// From the inputs of Attention and the gradient of its result: the gradients of q, k and v.
struct AttentionGradient {
  AttentionSettings settings;

  bool operator==(const AttentionGradient&) const = default;
  TensorTypes infer(const Values& inputs) const;
  Values decompose(const Values& inputs) const;
};

/// softmax(scale * q k' + mask) v, from q [batch..., queries, size], k [batch..., keys, size],
/// v [batch..., keys, width] and any mask [batch..., queries, keys].
struct Attention {
  static constexpr size_t kMaskInput = 3;
  AttentionSettings settings;

  bool operator==(const Attention&) const = default;
  Value decompose(const Values& inputs) const;
  TensorType infer(const Values& inputs) const;
  void vjp(Backward& backward) const;
};

}  // namespace ongrad
