// What ONNX's operators on quantized integers share with those of ONNX Runtime.
#pragma once

#include "graph/schema.h"

namespace ongrad {

inline constexpr TypeRule kBytes{"T", dtype_bits({DType::kInt8, DType::kUInt8})};

/// A scale or a zero point, shaped to broadcast against x: one for all, for each position along an axis, or for each
/// block.
Value spread(Value parameter, Value x, int64_t axis, int64_t block = 0);

/// (levels - zero point) * scale, in the dtype of the scale. The zero point may be none. A stored matrix stays packed.
Value real_values(Value levels, Value scale, Value zero_point, int64_t axis, int64_t block = 0);

/// Rounds and saturates. DequantizeLinear takes the gradient straight through the rounding.
Value quantized(Value scaled, Value zero_point, DType dtype);

/// DynamicQuantizeLinear: the integers, their scale and their zero point.
Values dynamically_quantized(Value x);

/// An input less its zero point, which may be left out, in float64.
Value centered(const Node& node, size_t index, size_t zero_point, int64_t axis);
/// The product of two inputs of bytes, each less its zero point, in float64.
Value centered_product(const Node& node, size_t a, size_t a_zero_point, size_t b, size_t b_zero_point);

}  // namespace ongrad
