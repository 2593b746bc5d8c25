// Element-wise mathematics. Operands broadcast as in NumPy and must share a dtype.
#pragma once

#include "primitives/element_op.h"
#include "program/value.h"

namespace ongrad {

/// Its inputs all have one shape. Plans fuse chains of these into one kernel.
struct Elementwise {
  ElementOp op;
  DType result;

  bool operator==(const Elementwise&) const = default;
  TensorType infer(const Values& inputs) const { return {result, inputs[0].shape()}; }
  void vjp(Backward& backward) const;
};

/// A value, or a number that takes the dtype of the values beside it.
struct Operand {
  Operand(Value value) : value(value) {}      // NOLINT(*-explicit-*)
  Operand(double number) : number(number) {}  // NOLINT(*-explicit-*)

  Value value;
  double number = 0;
};

Value cast(Value x, DType dtype);

Value operator-(Value x);
Value abs(Value x);
Value sign(Value x);
Value floor(Value x);
Value ceil(Value x);
/// Ties go to even.
Value round(Value x);
Value sqrt(Value x);
Value exp(Value x);
Value log(Value x);
Value sigmoid(Value x);
Value tanh(Value x);
Value sin(Value x);
Value cos(Value x);
Value tan(Value x);
Value asin(Value x);
Value acos(Value x);
Value atan(Value x);
Value sinh(Value x);
Value cosh(Value x);
Value asinh(Value x);
Value acosh(Value x);
Value atanh(Value x);
Value erf(Value x);
Value gelu(Value x);
/// x * sigmoid(x)
Value silu(Value x);
Value silu_slope(Value x);
/// x * clamp(x / 6 + 1 / 2, 0, 1)
Value hard_swish(Value x);
Value hard_swish_slope(Value x);
Value log1p(Value x);
Value expm1(Value x);
Value relu(Value x);

Value operator+(Operand a, Operand b);
Value operator-(Operand a, Operand b);
Value operator*(Operand a, Operand b);
Value operator/(Operand a, Operand b);
Value pow(Operand base, Operand exponent);
Value maximum(Operand a, Operand b);
Value minimum(Operand a, Operand b);
/// With the sign of `b`. That of `remainder` is the sign of `a`.
Value modulo(Value a, Operand b);
Value remainder(Operand a, Operand b);
Value bit_and(Operand a, Operand b);
Value bit_or(Operand a, Operand b);
Value bit_xor(Operand a, Operand b);
Value shift_left(Operand a, Operand b);
Value shift_right(Operand a, Operand b);

Value equal(Operand a, Operand b);
Value less(Operand a, Operand b);
Value less_equal(Operand a, Operand b);
Value is_nan(Value x);
Value logical_not(Value x);
Value logical_and(Value a, Value b);
Value logical_or(Value a, Value b);

/// `x` where `key` is positive, and otherwise 0.
Value gate(Value x, Value key);
/// a * b + c
Value multiply_add(Operand a, Operand b, Operand c);
/// The same, rounded once even where that is slow.
Value exact_multiply_add(Value a, Value b, Value c);
/// from + (to - from) * fraction
Value lerp(Value from, Value to, Operand fraction);
Value clamp(Value x, Operand low, Operand high);
Value select(Value condition, Operand yes, Operand no);

}  // namespace ongrad
