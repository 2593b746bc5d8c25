// What one rank finds in a step, and what the ranks then agree on.
#pragma once

#include <utility>
#include <vector>

#include "losses/metrics.h"
#include "program/variable.h"

namespace ongrad {

/// With several ranks, a step is taken if any has rows for it, and none has stopped its fit.
enum class StepStatus { kTaken, kEmptyBatch, kNoRows, kStopped };

struct StepOutcome {
  double loss = 0;
  Tally tally = {};
  double rows = 0;
  StepStatus status = StepStatus::kTaken;
};

/// What a step is about to commit. All are finite.
struct StepChanges {
  std::vector<const Tensor*> gradients;  // for each trained weight; null if the loss does not reach it
  /// Empty, or for each trained weight: the rows that its gradient lists, or null if that has them all.
  std::vector<const Tensor*> indices;
  std::vector<std::pair<Variable*, const Tensor*>> statistics;
};

}  // namespace ongrad
