// Values that hold text, for the operators that read or make them.
#pragma once

#include "graph/attribute.h"
#include "program/value.h"

namespace ongrad {

/// For each element of `x`, the position of the last key that equals it, or else the number of keys. The keys are
/// strings, integers or floats, and NaN equals NaN.
Value positions_among(const Tensor& keys, Value x);

/// A cast between any two dtypes, where numbers and text are written and read as ONNX Runtime does.
Value cast_with_text(Value x, DType dtype);

}  // namespace ongrad
