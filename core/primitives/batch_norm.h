// The two halves of batch normalisation, on x [rows, channels]. Forwards, only the sums are a kernel; the rest is
// element-wise, and so fuses with the activations and residual additions around it.
#pragma once

#include <limits>
#include <optional>

#include "program/value.h"

namespace ongrad {

struct Moments {
  Value mean, variance;  // [channels]; the variance divides by the number of rows
};

Moments column_moments(Value x);

/// (x - mean) / sqrt(variance + epsilon) * gain + shift, with one of each for every column.
/// `is_live` says that the moments are `column_moments(x)`.
Value normalize_columns(Value x, const Moments& moments, bool is_live, double epsilon, Value gain, Value shift);

/// If `y` is what normalize_columns gave: the same followed by ReLU, or with bounds by `clamp`, as one primitive that
/// keeps only x for its gradient. Otherwise none.
Value activated_columns(Value y, std::optional<std::pair<double, double>> bounds);

// The primitives.

/// From a, a_center, b, b_center: the column sums of a - a_center and of (a - a_center) * (b - b_center).
struct CenteredSums {
  bool operator==(const CenteredSums&) const = default;
  TensorTypes infer(const Values& inputs) const;
  void vjp(Backward& backward) const;
};

/// The mean and the variance of each column.
struct ColumnMoments {
  bool operator==(const ColumnMoments&) const = default;
  TensorTypes infer(const Values& inputs) const;
  Values decompose(const Values& inputs) const;
  void vjp(Backward& backward) const;
};

/// An activation that is the identity from `low` to `high`, and constant outside.
struct Gate {
  double low = -std::numeric_limits<double>::infinity(), high = std::numeric_limits<double>::infinity();

  bool operator==(const Gate&) const = default;
  Value passed(const Values& in) const;
};

/// From dy, x, the scale, the offset and a center: the column sums of g, and of g * (x - center), where g is the part
/// of dy that the gate passes.
struct GatedSums {
  Gate gate;

  TensorTypes infer(const Values& inputs) const;
  Values decompose(const Values& in) const;
};

/// From dy, x, the scale, the offset, a slope and a shift: g * scale + x * slope + shift.
struct GatedGradient {
  Gate gate;

  TensorType infer(const Values& inputs) const;
  Values decompose(const Values& in) const;
};

/// From x, the mean, the inverse deviation, the gain and the shift.
struct NormalizeColumns {
  bool is_live;
  Gate gate = {};
  bool is_relu = false;

  bool operator==(const NormalizeColumns&) const = default;
  TensorType infer(const Values& inputs) const;
  static Value scale_of(const Values& inputs);
  static Value offset_of(const Values& inputs);
  Value decompose(const Values& inputs) const;
  void vjp(Backward& backward) const;
};

}  // namespace ongrad
