// Whether a model's output is probabilities, as far as its nodes prove that. No batch can change the answer.
#pragma once

#include <utility>
#include <vector>

#include "graph/graph.h"

namespace ongrad {

struct FinalActivation {
  /// Whether every element lies from 0 to 1, whatever the inputs are.
  bool is_bounded = false;
  /// Pairs of probabilities and what a quantizer or a slight Clip makes of them, the earliest first. A loss reads the
  /// first in place of the second, since the logarithm of a probability that was rounded to 0 would be infinite.
  std::vector<std::pair<Output, Output>> bypasses = {};
};

FinalActivation final_activation_of(Output output);

}  // namespace ongrad
