// The two halves of batch normalisation, on x [rows, channels]. Forwards, only the sums are a kernel; the rest is
// element-wise, and so fuses with the activations and residual additions around it.
#pragma once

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

}  // namespace ongrad
