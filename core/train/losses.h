#pragma once

#include <optional>
#include <string>

#include "program/value.h"

namespace ongrad {

class Options;

/// A named loss: how far an output is from its target. docs/training.md defines each.
class Loss {
 public:
  struct Result {
    Value total;  // rank 0
    Value terms;  // what it sums, each times its row's weight
  };

  /// Reads the options "loss" and "reduction", and those of that loss.
  explicit Loss(Options& options);

  /// `sample_weights` has one number for each row, or is none.
  Result operator()(Value output, Value target, Value sample_weights) const;

 private:
  enum class Kind { kCrossEntropy, kMeanSquaredError, kElastic, kLog };

  Value cross_entropy_terms(Value output, Value labels) const;

  Kind kind_ = Kind::kElastic;
  bool takes_mean_;
  std::optional<bool> from_logits_;
  std::optional<int64_t> class_axis_;
  double l1_weight_ = 0, l2_weight_ = 0, epsilon_ = 0;
};

/// l1 * |x| + l2 * x^2
Value elastic_terms(Value x, double l1, double l2);

}  // namespace ongrad
