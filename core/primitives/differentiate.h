// Reverse-mode differentiation. A gradient is more instructions in the same program.
#pragma once

#include <functional>

#include "program/value.h"

namespace ongrad {

/// The gradient of the sum of `ys` times `seeds` with respect to each of `xs`, or none where no path leads to it.
/// Nothing flows back through `stops`.
Values gradients(const Values& ys, const Values& seeds, const Values& xs, const Values& stops = {});

using Formula = std::function<Values(const Values&)>;

/// What the gradient rule of one instruction sees. A rule may build gradients that nobody wants: they are never run.
class Backward {
 public:
  Backward(const Instruction& instruction, Values& totals, const std::vector<bool>& wanted)
      : instruction_(instruction), totals_(totals), wanted_(wanted) {}

  const Values& inputs() const;
  Value input(size_t index) const { return inputs()[index]; }
  Value output(size_t index = 0) const;
  /// The gradient that arrives at an output.
  Value gradient(size_t index = 0) const;
  bool has_gradient(size_t index) const { return bool{totals_[output(index).id()]}; }

  bool wants(size_t input) const { return wanted_[inputs()[input].id()]; }
  void add(size_t input, Value gradient);
  /// For a gradient that touches little of the input: `add_to(total so far)` can work in place.
  void add_into(size_t input, const std::function<Value(Value)>& add_to);
  /// Adds the gradients of a formula that gives the same outputs.
  void add_through(const Formula& formula);

 private:
  const Instruction& instruction_;
  Values& totals_;
  const std::vector<bool>& wanted_;
};

/// A value whose gradients have been computed already: from itself, and then each tensor and its gradient. The value is
/// a scalar, or has one number for each row of those tensors, and broadcasts to them.
struct KnownGradients {
  TensorType infer(const Values& inputs) const { return inputs[0].type(); }
  Value decompose(const Values& inputs) const { return inputs[0]; }
  void vjp(Backward& backward) const;
};

}  // namespace ongrad
