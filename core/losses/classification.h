// The losses of classes: the two cross-entropies with PyTorch's arithmetic, and those that are built on them.
#pragma once

#include <optional>
#include <vector>

#include "base/tensor.h"
#include "losses/loss_terms.h"

namespace ongrad {

/// What is known of an output that may be logits or probabilities.
struct OutputKind {
  /// Whether its nodes prove that it lies from 0 to 1.
  bool is_bounded = false;
  /// For an output that no known activation makes: whether its rows sum to 1. The first batch decides, for good.
  std::optional<bool> is_normalized = {};
};

struct ClassSettings {
  Tensor classes;  // the label of each column, or none if that is its number
  std::optional<bool> from_logits;
  std::optional<int64_t> class_axis;
  int64_t ignored_label = -100;
  double smoothing = 0;
  std::vector<double> class_weights = {}, positive_weights = {};
  /// For the focal loss. A negative alpha weighs both answers alike.
  double focal_alpha = -1, focal_gamma = 0;
};

/// Takes the logits from behind a final softmax, so that it is not applied twice.
Value log_probabilities(Value output, OutputKind& kind, int64_t axis, const ClassSettings& settings);

/// The target is a label for each row of scores, or a probability for each score.
LossTerms cross_entropy(Value output, OutputKind& kind, Value target, const ClassSettings& settings);
LossTerms binary_cross_entropy(Value output, OutputKind& kind, Value target, const ClassSettings& settings);
/// One term for each class, over the whole batch. The target is that of `cross_entropy`.
LossTerms dice(Value output, OutputKind& kind, Value target, const ClassSettings& settings);
/// The target is another model's output.
LossTerms distillation(Value output, OutputKind& kind, Value target, OutputKind& target_kind, double temperature,
                       const ClassSettings& settings);

}  // namespace ongrad
