// The values that tracing needs at once, such as a Reshape's sizes and folded constants.
#pragma once

#include <unordered_map>

#include "base/tensor.h"
#include "program/value.h"

namespace ongrad {

/// Computes values one primitive at a time, with no plan, and remembers them.
class Evaluator {
 public:
  void bind(Value value, Tensor tensor) { tensors_[value.id()] = std::move(tensor); }

  /// Throws NotYetKnown if the value depends on a parameter that is not bound.
  const Tensor& evaluate(Value value);

 private:
  Values attempt(Value value);
  Values missing_among(const Values& values) const;
  void run(const Instruction& instruction);

  std::unordered_map<int32_t, Tensor> tensors_;
};

}  // namespace ongrad
