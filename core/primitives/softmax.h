// Softmax and its logarithm.
#pragma once

#include <optional>

#include "program/value.h"

namespace ongrad {

Value softmax(Value x, int64_t axis);
Value log_softmax(Value x, int64_t axis);

/// Gives zeros, and no gradient, for a row that is all minus infinity. Where only `mask` can make it so, that may be
/// given in place of `x` for the search.
Value masked_softmax(Value x, int64_t axis, Value mask);

/// The axis of the softmax or log_softmax that made `y`, if one did.
std::optional<int64_t> softmax_axis(Value y);
/// Whether a softmax along the last axis made it, and not a log_softmax.
bool is_softmax_of_rows(Value y);

/// The masked_softmax in place of `y`, if that is a plain softmax. Otherwise `y`.
Value with_masked_softmax(Value y);

/// The element of `logs` that each label names along an axis, or 0 for a label of -1. The labels are int64, and have
/// the result's shape: that of `logs`, with size 1 along the axis. If a log_softmax made `logs`, that is never
/// computed.
struct Picked {
  Value log;
  Value scores, score;  // what to rank the classes by, and that of each label
};
Picked picked_logs(Value logs, Value labels, int64_t axis);

// The primitives.

/// From x [..., classes], the labels, the largest of each row, and the gradients of the score and of the total.
struct SoftmaxTotalsGradient {
  TensorType infer(const Values& inputs) const;
  Value decompose(const Values& inputs) const;
};

/// From x [..., classes] and labels [..., 1], for each row: the score at its label, the largest, and the sum of
/// exp(x - largest). They are 0, 0 and 1 for a label of -1. The largest counts as a constant.
struct SoftmaxTotals {
  bool operator==(const SoftmaxTotals&) const = default;
  TensorTypes infer(const Values& inputs) const;
  Values decompose(const Values& inputs) const;
  void vjp(Backward& backward) const;
};

/// From y and dy.
struct SoftmaxGradient {
  int64_t axis;
  bool takes_log;

  bool operator==(const SoftmaxGradient&) const = default;
  TensorType infer(const Values& inputs) const;
  Value decompose(const Values& inputs) const;
};

struct Softmax {
  int64_t axis;
  bool takes_log;

  bool operator==(const Softmax&) const = default;
  TensorType infer(const Values& inputs) const;
  Value decompose(const Values& inputs) const;
  void vjp(Backward& backward) const;
};

}  // namespace ongrad
