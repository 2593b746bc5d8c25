#pragma once

#include <optional>
#include <string>

#include "program/value.h"

namespace ongrad {

class Options;

/// A named loss: the mean, over the batch, of how far an output is from its target.
class Loss {
 public:
  /// Reads the options "loss" and "from_logits".
  explicit Loss(Options& options);

  /// Rank 0.
  Value operator()(Value output, Value target) const;

 private:
  enum class Kind { kCrossEntropy, kMeanSquaredError };

  Kind kind_;
  std::optional<bool> from_logits_;
};

}  // namespace ongrad
