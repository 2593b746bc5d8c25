// The two halves of BatchNorm, on x [rows, channels], and of GroupNorm and InstanceNorm, on x [images, rows, channels].
// What each column has one of is [channels] for the first, and [images, 1, channels] for the others. Forwards, only
// the sums are a kernel; the rest is element-wise, and so fuses with the residual additions around it.
#pragma once

#include <limits>
#include <optional>

#include "program/value.h"

namespace ongrad {

struct Moments {
  Value mean, variance;  // of each column; the variance divides by the number of rows
};

Moments column_moments(Value x);

/// (x - mean) / sqrt(variance + epsilon) * gain + shift, with one of each for every column.
/// `is_live` says that the moments are `column_moments(x)`.
Value normalize_columns(Value x, const Moments& moments, bool is_live, double epsilon, Value gain, Value shift);
/// The same with the moments of each image, which every `group` neighbouring columns share.
Value normalize_groups(Value x, int64_t group, double epsilon, Value gain, Value shift);

/// An activation that can follow a normalization in one primitive, which then keeps only x for its gradient.
struct Gate {
  enum class Kind { kClamp, kRelu, kSilu, kHardSwish };

  Kind kind = Kind::kClamp;
  /// The first two kinds are the identity from `low` to `high`, and constant outside.
  double low = -std::numeric_limits<double>::infinity(), high = std::numeric_limits<double>::infinity();

  /// Smaller numbers than its `low` are flushed to zero.
  static Gate relu() { return {Kind::kRelu, std::numeric_limits<float>::min()}; }

  bool operator==(const Gate&) const = default;
  Value operator()(Value z) const;
  /// From dy, x, the scale, the shift and the mean: the gradient before the activation.
  Value passed(const Values& in) const;
};

/// If `y` is what a function above gave: the same followed by the activation. Otherwise none.
Value activated_columns(Value y, const Gate& gate);
/// If `y` is what `normalize_groups` gave: y * factor + term, either of which may be none. Otherwise none.
Value rescaled_groups(Value y, Value factor, Value term);

// The primitives.

/// From x and a center: the column sums of x - center, and of its square.
struct CenteredSums {
  bool operator==(const CenteredSums&) const = default;
  TensorTypes infer(const Values& inputs) const;
  Values decompose(const Values& inputs) const;
};

/// The mean and the variance of each column.
struct ColumnMoments {
  bool operator==(const ColumnMoments&) const = default;
  TensorTypes infer(const Values& inputs) const;
  Values decompose(const Values& inputs) const;
  void vjp(Backward& backward) const;
};

/// From dy, x, the scale, the shift and the mean: the column sums of g, and of g * (x - mean), where g is what the gate
/// passes of dy.
struct GatedSums {
  Gate gate;

  TensorTypes infer(const Values& inputs) const;
  Values decompose(const Values& in) const;
};

/// From the same, a slope and an offset: g * scale + (x - mean) * slope + offset.
struct GatedGradient {
  Gate gate;

  TensorType infer(const Values& inputs) const;
  Values decompose(const Values& in) const;
};

/// From x, the mean, the inverse deviation, the gain and the shift.
struct NormalizeColumns {
  bool is_live;
  int64_t group = 1;
  Gate gate = {};

  bool operator==(const NormalizeColumns&) const = default;
  TensorType infer(const Values& inputs) const;
  Value decompose(const Values& inputs) const;
  void vjp(Backward& backward) const;
};

}  // namespace ongrad
