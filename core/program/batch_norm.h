// The two halves of batch normalisation, on x [rows, channels]. Only their sums are kernels; the rest is element-wise,
// and so fuses with the activations and residual additions around it.
#pragma once

#include "program/value.h"

namespace ongrad {

struct Moments {
  Value mean, variance;  // [channels]; the variance divides by the number of rows
};

Moments column_moments(Value x);

/// (x - center) * scale + shift, with one of each for every column.
Value rescale_columns(Value x, Value center, Value scale, Value shift);

}  // namespace ongrad
