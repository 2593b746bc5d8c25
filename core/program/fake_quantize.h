// TensorFlow's fake quantization, with each operation rounded as it rounds it. The range broadcasts against x.
#pragma once

#include "program/value.h"

namespace ongrad {

struct QuantizationGrid {
  int64_t lowest, highest;  // the integer levels
  /// Whether a value is divided by the scale, or multiplied by its inverse. Near a tie, the two give different levels.
  bool divides;

  bool operator==(const QuantizationGrid&) const = default;
};

/// Rounds x to the grid over [min, max], which is first shifted so that 0 is on it. The range [0, 0] gives 0.
Value fake_quantize(Value x, Value min, Value max, const QuantizationGrid& grid);

/// For x, min and max: dy goes to x inside the range, and to the nearer bound outside it.
Values fake_quantize_gradients(Value dy, Value x, Value min, Value max, const QuantizationGrid& grid);

}  // namespace ongrad
