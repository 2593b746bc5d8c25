// Scaled dot-product attention as one primitive, so that a back end need not store its weights.
#pragma once

#include <optional>

#include "program/value.h"

namespace ongrad {

/// A score this low has a weight of exactly zero, beside one that is above kLeastSeenScore.
inline constexpr float kUnseenScore = -1e38F, kLeastSeenScore = -1e37F;

struct AttentionSettings {
  struct Dropout {
    double ratio, factor;
    uint64_t stream;

    bool operator==(const Dropout&) const = default;
  };

  double scale = 1;
  bool has_mask = false;
  std::optional<double> hidden_score = {};  // what stands in for the score of a key that is not visible
  bool hides_last = false;                  // whether it does so after the mask is added, rather than before
  bool zeroes_nan = false;                  // as PyTorch does for a query whose keys are all masked
  std::optional<Dropout> dropout = {};
  bool skips_queries = false;
  std::optional<double> cap = {};  // A scaled score s becomes cap * tanh(s), before any mask.

  bool operator==(const AttentionSettings&) const = default;

  // The inputs after q, k and v, each only if it has such a thing.
  /// Added to the scores.
  static constexpr size_t mask_input() { return 3; }
  /// Bools in the scores' shape.
  size_t visible_input() const { return mask_input() + (has_mask ? 1 : 0); }
  /// The random key.
  size_t dropout_input() const { return visible_input() + (hidden_score ? 1 : 0); }
  /// Bools [batch..., queries, 1]. The result may be zero for a query that is not wanted.
  size_t wanted_input() const { return dropout_input() + (dropout ? 1 : 0); }
  size_t input_count() const { return wanted_input() + (skips_queries ? 1 : 0); }

  /// `scores` with both kinds of mask applied.
  Value masked(Value scores, Value mask, Value visible) const;
};

/// From the inputs of Attention and the gradient of its result: the gradients of q, k and v.
struct AttentionGradient {
  AttentionSettings settings;

  bool operator==(const AttentionGradient&) const = default;
  TensorTypes infer(const Values& inputs) const;
  Values decompose(const Values& inputs) const;
};

/// softmax(scale * q k' + mask) v, from q [batch..., queries, size], k [batch..., keys, size],
/// v [batch..., keys, width], and the inputs that the settings list. The scores are [batch..., queries, keys].
struct Attention {
  AttentionSettings settings;

  bool operator==(const Attention&) const = default;
  Value decompose(const Values& inputs) const;
  TensorType infer(const Values& inputs) const;
  void vjp(Backward& backward) const;
};

}  // namespace ongrad
