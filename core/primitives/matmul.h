// Matrix products.
#pragma once

#include "program/value.h"

namespace ongrad {

/// NumPy's matmul. `bias`, if given, has one element for each column of the result and is added to every row.
Value matmul(Value a, Value b, Value bias = {});

/// The same for a product that is no layer, such as a Fourier transform, which bfloat16 must not round.
Value precise_matmul(Value a, Value b);

/// In float64, and exact, for float32 operands that hold whole numbers from -255 to 255.
Value integer_matmul(Value a, Value b);

/// If `y` is a product with no bias, the same with this one. Otherwise none.
Value with_bias(Value y, Value bias);
/// None, unless `y` is a product with no bias.
Values factors_of(Value y);

// The primitives.

/// From two operands with the same batch axes, and perhaps a bias.
struct MatMul {
  bool is_precise = false;

  bool operator==(const MatMul&) const = default;
  TensorType infer(const Values& inputs) const;
  void vjp(Backward& backward) const;
};

/// From the operands of integer_matmul, and their product in float32, which serves whoever would round to that.
struct IntegerMatMul {
  bool operator==(const IntegerMatMul&) const = default;
  TensorType infer(const Values& inputs) const { return {DType::kFloat64, inputs[2].shape()}; }
  Value decompose(const Values& inputs) const;
  void vjp(Backward& backward) const;
};

enum class ProductAxis { kRows, kDepth };

/// From two matrices, perhaps a bias, and a bool for each position along an axis. Where that is false, the product may
/// give zeros for the row, or leave the term out. So each run can skip other work, with one plan.
struct PartialMatMul {
  ProductAxis axis;

  /// Whether skipping in a product of these two could repay looking for what to skip.
  static bool suits(Value a, Value b);

  bool operator==(const PartialMatMul&) const = default;
  TensorType infer(const Values& inputs) const;
  Value decompose(const Values& inputs) const;
  void vjp(Backward& backward) const;
};

/// A bool for each row of a matrix.
struct NonzeroRows {
  bool operator==(const NonzeroRows&) const = default;
  TensorType infer(const Values& inputs) const;
  Value decompose(const Values& inputs) const;
};

}  // namespace ongrad
