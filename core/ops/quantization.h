// What ONNX's operators on quantized integers share with those of ONNX Runtime.
#pragma once

#include "graph/schema.h"

namespace ongrad {

inline constexpr TypeRule kBytes{"T", dtype_bits({DType::kInt8, DType::kUInt8})};

/// A scale or a zero point, shaped to broadcast against x: one for all, for each position along an axis, or for each
/// block.
Value spread(Value parameter, Value x, int64_t axis, int64_t block = 0);

/// Rounds and saturates. DequantizeLinear takes the gradient straight through the rounding.
Value quantized(Value scaled, Value zero_point, DType dtype);

/// DynamicQuantizeLinear: the integers, their scale and their zero point.
Values dynamically_quantized(Value x);

/// An input less its zero point, which may be left out, in float64.
Value centered(const Node& node, size_t index, size_t zero_point, int64_t axis);

}  // namespace ongrad
