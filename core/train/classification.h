// The two cross-entropies, with PyTorch's arithmetic.
#pragma once

#include <optional>
#include <vector>

#include "base/tensor.h"
#include "train/loss_terms.h"

namespace ongrad {

struct ClassSettings {
  Tensor classes;  // the label of each column, or none if that is its number
  std::optional<bool> from_logits;
  std::optional<int64_t> class_axis;
  int64_t ignored_label = -100;
  double smoothing = 0;
  std::vector<double> class_weights = {}, positive_weights = {};
};

/// The target is a label for each row of scores, or a probability for each score.
LossTerms cross_entropy(Value output, Value target, const ClassSettings& settings);
LossTerms binary_cross_entropy(Value output, Value target, const ClassSettings& settings);
/// The target is another model's output.
LossTerms distillation(Value output, Value target, double temperature, const ClassSettings& settings);

}  // namespace ongrad
