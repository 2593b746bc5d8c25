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

// The primitives.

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
