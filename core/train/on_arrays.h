// A loss and an optimizer on the caller's own arrays, for training loops that the caller writes.
#pragma once

#include <mutex>
#include <string_view>

#include "losses/losses.h"
#include "optimizers/optimizer.h"
#include "plan/runner.h"

namespace ongrad {

class ArrayLoss {
 public:
  explicit ArrayLoss(Options& options);

  /// Returns "loss", "gradient" (with respect to the output) and "terms". The weights may be none.
  NamedTensors evaluate(const Tensor& output, const Tensor& target, const Tensor& sample_weights);

 private:
  Loss loss_;
  std::mutex mutex_;
  Runner<None, std::vector<std::string>> runner_;
};

class ArrayOptimizer {
 public:
  explicit ArrayOptimizer(std::shared_ptr<const Optimizer> rule);

  /// `state` has "weight" and each of the rule's slots. Returns their new values.
  NamedTensors update(const NamedTensors& state, const Tensor& gradient, double learning_rate, int64_t step);

 private:
  std::shared_ptr<const Optimizer> rule_;
  std::mutex mutex_;
  Runner<None, std::vector<std::string>> runner_;
};

}  // namespace ongrad
