#include "primitives/elementwise.h"

#include <algorithm>
#include <numbers>

#include "base/broadcast.h"
#include "base/error.h"
#include "primitives/differentiate.h"
#include "primitives/views.h"
#include "program/program.h"

namespace ongrad {
namespace {

bool compares(ElementOp op) { return op == ElementOp::kEqual || op == ElementOp::kLess || op == ElementOp::kLessEqual; }

Value apply(ElementOp op, std::initializer_list<Operand> operands, Value condition = {}) {
  const Value typed = std::ranges::find_if(operands, [](const Operand& operand) { return bool{operand.value}; })->value;
  Values inputs;
  if (condition) inputs.push_back(condition);
  for (const Operand& operand : operands) {
    inputs.push_back(operand.value ? operand.value : typed.program().scalar(typed.dtype(), operand.number));
    require(inputs.back().dtype() == typed.dtype(), "the operands are ", typed.dtype(), " and ", inputs.back().dtype(),
            "; expected one dtype");
  }
  Shape shape = inputs[0].shape();
  for (const Value input : inputs) {
    if (input.shape() != shape) shape = broadcast_shapes(shape, input.shape());
  }
  for (Value& input : inputs) input = broadcast_to(input, shape);
  return emit(Elementwise{op, compares(op) ? DType::kBool : typed.dtype()}, std::move(inputs));
}

/// As in PyTorch, 0^0 and 0^y have a zero gradient rather than NaN.
void pow_vjp(Backward& backward) {
  const Value base = backward.input(0);
  const Value exponent = backward.input(1);
  const Value dy = backward.gradient();
  backward.add(0, select(equal(exponent, 0), 0, dy * exponent * pow(base, exponent - 1)));
  if (!backward.wants(1)) return;
  const Value is_flat = logical_and(equal(base, 0), less_equal(0, exponent));
  backward.add(1, select(is_flat, 0, dy * backward.output() * log(base)));
}

/// A tie gives half to each side.
void extremum_vjp(Backward& backward, Value first_loses, Value second_loses) {
  const Value dy = backward.gradient();
  const Value share = select(equal(backward.input(0), backward.input(1)), dy * 0.5, dy);
  backward.add(0, select(first_loses, 0, share));
  backward.add(1, select(second_loses, 0, share));
}

/// On a bound, the gradient goes to x.
void clamp_vjp(Backward& backward) {
  const Value x = backward.input(0);
  const Value low = backward.input(1);
  const Value high = backward.input(2);
  const Value dy = backward.gradient();
  backward.add(0, select(equal(backward.output(), x), dy, 0));
  if (backward.wants(1)) backward.add(1, select(logical_and(less(x, low), less_equal(low, high)), dy, 0));
  if (backward.wants(2)) backward.add(2, select(less(high, maximum(x, low)), dy, 0));
}

/// None where the operation is piecewise constant.
Value unary_gradient(ElementOp op, Value a, Value y, Value dy) {
  switch (op) {
    case ElementOp::kCast:
      return cast(dy, a.dtype());
    case ElementOp::kNeg:
      return -dy;
    case ElementOp::kAbs:
      return dy * sign(a);
    case ElementOp::kSqrt:
      return dy / (y + y);
    case ElementOp::kExp:
      return dy * y;
    case ElementOp::kLog:
      return dy / a;
    case ElementOp::kSigmoid:
      return dy * (1 - y) * y;
    case ElementOp::kTanh:
      return dy * (1 - y * y);
    case ElementOp::kRelu:
      return gate(dy, y);
    case ElementOp::kSin:
      return dy * cos(a);
    case ElementOp::kCos:
      return -dy * sin(a);
    case ElementOp::kTan:
      return dy * (1 + y * y);
    case ElementOp::kAsin:
      return dy / sqrt(1 - a * a);
    case ElementOp::kAcos:
      return -dy / sqrt(1 - a * a);
    case ElementOp::kAtan:
      return dy / (1 + a * a);
    case ElementOp::kSinh:
      return dy * cosh(a);
    case ElementOp::kCosh:
      return dy * sinh(a);
    case ElementOp::kAsinh:
      return dy / sqrt(a * a + 1);
    case ElementOp::kAcosh:
      return dy / sqrt(a * a - 1);
    case ElementOp::kAtanh:
      return dy / (1 - a * a);
    case ElementOp::kErf:
      return dy * exp(-(a * a)) * (2 * std::numbers::inv_sqrtpi);
    case ElementOp::kGelu:
      return dy * apply(ElementOp::kGeluSlope, {a});
    case ElementOp::kGeluSlope:
      return dy * exp(a * a * -0.5) * (2 - a * a) * (std::numbers::inv_sqrtpi / std::numbers::sqrt2);
    case ElementOp::kSilu:
      return dy * silu_slope(a);
    case ElementOp::kSiluSlope:
      return dy * sigmoid(a) * sigmoid(-a) * (2 + a * (1 - 2 * sigmoid(a)));
    case ElementOp::kHardSwish:
      return dy * hard_swish_slope(a);
    case ElementOp::kHardSwishSlope:
      return select(less(abs(a), 3), dy / 3, 0);
    case ElementOp::kLog1p:
      return dy / (1 + a);
    case ElementOp::kExpm1:
      return dy * (y + 1);
    default:
      return {};
  }
}

}  // namespace

void Elementwise::vjp(Backward& backward) const {
  const Value a = backward.input(0);
  const Value b = backward.inputs().size() > 1 ? backward.input(1) : Value();
  const Value y = backward.output();
  const Value dy = backward.gradient();
  const auto add = [&](const Values& each) {
    for (size_t i = 0; i < each.size(); ++i) backward.add(i, each[i]);
  };
  switch (op) {
    case ElementOp::kAdd:
      return add({dy, dy});
    case ElementOp::kSub:
      return add({dy, -dy});
    case ElementOp::kMul:
      return add({dy * b, dy * a});
    case ElementOp::kDiv:
      return add({dy / b, -(dy / b) * y});
    case ElementOp::kPow:
      return pow_vjp(backward);
    case ElementOp::kMax:
      return extremum_vjp(backward, less(a, b), less(b, a));
    case ElementOp::kMin:
      return extremum_vjp(backward, less(b, a), less(a, b));
    case ElementOp::kGate:
      return add({gate(dy, b)});
    case ElementOp::kMulAdd:
    case ElementOp::kExactMulAdd:
      return add({dy * b, dy * a, dy});
    case ElementOp::kLerp:
      return add({dy * (1 - backward.input(2)), dy * backward.input(2), dy * (b - a)});
    case ElementOp::kClamp:
      return clamp_vjp(backward);
    case ElementOp::kSelect:
      backward.add(1, select(a, dy, 0));
      return backward.add(2, select(a, 0, dy));
    case ElementOp::kRemainder:
      return add({dy, dy * round((y - a) / b)});
    default:
      if (const Value gradient = unary_gradient(op, a, y, dy)) backward.add(0, gradient);
  }
}

Value cast(Value x, DType dtype) {
  if (!is_supported(dtype)) fail_unsupported(dtype);
  return x.dtype() == dtype ? x : emit(Elementwise{ElementOp::kCast, dtype}, {x});
}

Value operator-(Value x) { return apply(ElementOp::kNeg, {x}); }
Value abs(Value x) { return apply(ElementOp::kAbs, {x}); }
Value sign(Value x) { return apply(ElementOp::kSign, {x}); }
Value floor(Value x) { return apply(ElementOp::kFloor, {x}); }
Value ceil(Value x) { return -floor(-x); }
Value round(Value x) { return apply(ElementOp::kRound, {x}); }
Value sqrt(Value x) { return apply(ElementOp::kSqrt, {x}); }
Value exp(Value x) { return apply(ElementOp::kExp, {x}); }
Value log(Value x) { return apply(ElementOp::kLog, {x}); }
Value sigmoid(Value x) { return apply(ElementOp::kSigmoid, {x}); }
Value tanh(Value x) { return apply(ElementOp::kTanh, {x}); }
Value sin(Value x) { return apply(ElementOp::kSin, {x}); }
Value cos(Value x) { return apply(ElementOp::kCos, {x}); }
Value tan(Value x) { return apply(ElementOp::kTan, {x}); }
Value asin(Value x) { return apply(ElementOp::kAsin, {x}); }
Value acos(Value x) { return apply(ElementOp::kAcos, {x}); }
Value atan(Value x) { return apply(ElementOp::kAtan, {x}); }
Value sinh(Value x) { return apply(ElementOp::kSinh, {x}); }
Value cosh(Value x) { return apply(ElementOp::kCosh, {x}); }
Value asinh(Value x) { return apply(ElementOp::kAsinh, {x}); }
Value acosh(Value x) { return apply(ElementOp::kAcosh, {x}); }
Value atanh(Value x) { return apply(ElementOp::kAtanh, {x}); }
Value erf(Value x) { return apply(ElementOp::kErf, {x}); }
Value gelu(Value x) { return apply(ElementOp::kGelu, {x}); }
Value silu(Value x) { return apply(ElementOp::kSilu, {x}); }
Value silu_slope(Value x) { return apply(ElementOp::kSiluSlope, {x}); }
Value hard_swish(Value x) { return apply(ElementOp::kHardSwish, {x}); }
Value hard_swish_slope(Value x) { return apply(ElementOp::kHardSwishSlope, {x}); }
Value log1p(Value x) { return apply(ElementOp::kLog1p, {x}); }
Value expm1(Value x) { return apply(ElementOp::kExpm1, {x}); }
Value relu(Value x) { return apply(ElementOp::kRelu, {x}); }

Value operator+(Operand a, Operand b) { return apply(ElementOp::kAdd, {a, b}); }
Value operator-(Operand a, Operand b) { return apply(ElementOp::kSub, {a, b}); }
Value operator*(Operand a, Operand b) { return apply(ElementOp::kMul, {a, b}); }
Value operator/(Operand a, Operand b) { return apply(ElementOp::kDiv, {a, b}); }
Value pow(Operand base, Operand exponent) { return apply(ElementOp::kPow, {base, exponent}); }
Value maximum(Operand a, Operand b) { return apply(ElementOp::kMax, {a, b}); }
Value minimum(Operand a, Operand b) { return apply(ElementOp::kMin, {a, b}); }
Value remainder(Operand a, Operand b) { return apply(ElementOp::kRemainder, {a, b}); }
Value bit_and(Operand a, Operand b) { return apply(ElementOp::kBitAnd, {a, b}); }
Value bit_or(Operand a, Operand b) { return apply(ElementOp::kBitOr, {a, b}); }
Value bit_xor(Operand a, Operand b) { return apply(ElementOp::kBitXor, {a, b}); }
Value shift_left(Operand a, Operand b) { return apply(ElementOp::kShiftLeft, {a, b}); }
Value shift_right(Operand a, Operand b) { return apply(ElementOp::kShiftRight, {a, b}); }

Value modulo(Value a, Operand b) {
  const Value rest = remainder(a, b);
  const Value shifted = rest + b;
  return select(less(sign(rest) * sign(zeros_like(a) + b), 0), shifted, rest);
}

Value equal(Operand a, Operand b) { return apply(ElementOp::kEqual, {a, b}); }
Value less(Operand a, Operand b) { return apply(ElementOp::kLess, {a, b}); }
Value less_equal(Operand a, Operand b) { return apply(ElementOp::kLessEqual, {a, b}); }
Value is_nan(Value x) { return logical_not(equal(x, x)); }
Value logical_not(Value x) { return apply(ElementOp::kNot, {x}); }
Value logical_and(Value a, Value b) { return apply(ElementOp::kAnd, {a, b}); }
Value logical_or(Value a, Value b) { return apply(ElementOp::kOr, {a, b}); }

Value gate(Value x, Value key) { return apply(ElementOp::kGate, {x, key}); }
Value multiply_add(Operand a, Operand b, Operand c) { return apply(ElementOp::kMulAdd, {a, b, c}); }
Value exact_multiply_add(Value a, Value b, Value c) { return apply(ElementOp::kExactMulAdd, {a, b, c}); }
Value lerp(Value from, Value to, Operand fraction) { return apply(ElementOp::kLerp, {from, to, fraction}); }
Value clamp(Value x, Operand low, Operand high) { return apply(ElementOp::kClamp, {x, low, high}); }
Value select(Value condition, Operand yes, Operand no) { return apply(ElementOp::kSelect, {yes, no}, condition); }

}  // namespace ongrad
