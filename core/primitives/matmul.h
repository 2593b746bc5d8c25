// Matrix products.
#pragma once

#include "program/value.h"

namespace ongrad {

/// NumPy's matmul. `bias`, if given, has one element for each column of the result and is added to every row.
Value matmul(Value a, Value b, Value bias = {});

/// If `y` is a product with no bias, the same with this one. Otherwise none.
Value with_bias(Value y, Value bias);
/// None, unless `y` is a product with no bias.
Values factors_of(Value y);

// The primitives.

/// From two operands with the same batch axes, and perhaps a bias.
struct MatMul {
  bool operator==(const MatMul&) const = default;
  TensorType infer(const Values& inputs) const;
  static Value product_like(Value operand, Value left, Value right);
  void vjp(Backward& backward) const;
};

}  // namespace ongrad
