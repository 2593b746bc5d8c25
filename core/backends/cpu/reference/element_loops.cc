#include <bit>
#include <cmath>
#include <functional>
#include <limits>
#include <numbers>
#include <type_traits>

#include "backends/cpu/elementwise/angles.h"
#include "backends/cpu/elementwise/element_loop.h"

namespace ongrad::reference {
namespace {

template <class Function, class A, class B = void, class C = void>
void map(void* out, const void* a, const void* b, const void* c, int64_t count) {
  const auto apply = [&](int64_t i) {
    if constexpr (std::is_void_v<B>) {
      return Function{}(static_cast<const A*>(a)[i]);
    } else if constexpr (std::is_void_v<C>) {
      return Function{}(static_cast<const A*>(a)[i], static_cast<const B*>(b)[i]);
    } else {
      return Function{}(static_cast<const A*>(a)[i], static_cast<const B*>(b)[i], static_cast<const C*>(c)[i]);
    }
  };
  for (int64_t i = 0; i < count; ++i) static_cast<decltype(apply(0))*>(out)[i] = apply(i);
}

/// The loop of a lambda that captures nothing.
template <class Function, class Result, class... Arguments>
ElementLoop loop_of(Result (Function::*)(Arguments...) const) {
  return map<Function, Arguments...>;
}

template <class Function>
ElementLoop loop(Function) {
  return loop_of(&Function::operator());
}

template <class T>
T normal_cdf(T x) {
  return std::erfc(-x / std::numbers::sqrt2_v<T>) / 2;
}

double exact_multiply_add(double a, double b, double c) { return std::fma(a, b, c); }

/// MinGW's fmaf rounds several times. Here the product is exact, and an inexact sum is moved to its odd neighbour,
/// which is never a tie between two floats.
float exact_multiply_add(float a, float b, float c) {
  const double product = double{a} * b;
  const double sum = product + c;
  const double added = sum - product;
  const double lost = (product - (sum - added)) + (c - added);
  const bool stays = !std::isfinite(sum) || lost == 0 || std::bit_cast<uint64_t>(sum) % 2 == 1;
  return static_cast<float>(stays ? sum : std::nextafter(sum, lost * INFINITY));
}

template <class T>
T larger(T a, T b) {
  return std::isnan(a) || a > b ? a : b;
}

template <class T>
T smaller(T a, T b) {
  return std::isnan(a) || a < b ? a : b;
}

template <class T>
ElementLoop ordering_loop(ElementOp op) {
  switch (op) {
    case ElementOp::kEqual:
      return loop([](T a, T b) { return a == b; });
    case ElementOp::kLess:
      return loop([](T a, T b) { return a < b; });
    case ElementOp::kLessEqual:
      return loop([](T a, T b) { return a <= b; });
    case ElementOp::kMax:
      return loop([](T a, T b) { return larger(a, b); });
    case ElementOp::kMin:
      return loop([](T a, T b) { return smaller(a, b); });
    case ElementOp::kClamp:
      return loop([](T x, T low, T high) { return smaller(larger(x, low), high); });
    case ElementOp::kRelu:
      return loop([](T x) { return larger(x, T{0}); });
    case ElementOp::kSign:
      return loop([](T x) { return std::isnan(x) ? x : static_cast<T>((T{0} < x) - (x < T{0})); });
    default:
      return nullptr;
  }
}

template <class T>
ElementLoop function_loop(ElementOp op) {
  switch (op) {
    case ElementOp::kSin:
      return loop([](T x) { return static_cast<T>(std::sin(as_angle(x))); });
    case ElementOp::kCos:
      return loop([](T x) { return static_cast<T>(std::cos(as_angle(x))); });
    case ElementOp::kTan:
      return loop([](T x) { return static_cast<T>(std::tan(as_angle(x))); });
    case ElementOp::kAsin:
      return loop([](T x) { return std::asin(x); });
    case ElementOp::kAcos:
      return loop([](T x) { return std::acos(x); });
    case ElementOp::kAtan:
      return loop([](T x) { return std::atan(x); });
    case ElementOp::kSinh:
      return loop([](T x) { return std::sinh(x); });
    case ElementOp::kCosh:
      return loop([](T x) { return std::cosh(x); });
    case ElementOp::kAsinh:
      return loop([](T x) { return std::asinh(x); });
    case ElementOp::kAcosh:
      // Near 1, MinGW's own loses half of its digits.
      return loop(
          [](T x) { return x >= 1 && x < 2 ? std::log1p(x - 1 + std::sqrt((x - 1) * (x + 1))) : std::acosh(x); });
    case ElementOp::kAtanh:
      return loop([](T x) { return std::atanh(x); });
    case ElementOp::kErf:
      return loop([](T x) { return std::erf(x); });
    case ElementOp::kGelu:
      return loop([](T x) { return x * normal_cdf(x); });
    case ElementOp::kGeluSlope:
      return loop([](T x) {
        return normal_cdf(x) + x * std::exp(-x * x / 2) * std::numbers::inv_sqrtpi_v<T> / std::numbers::sqrt2_v<T>;
      });
    case ElementOp::kSilu:
      return loop([](T x) { return x / (1 + std::exp(-x)); });
    case ElementOp::kSiluSlope:
      return loop([](T x) { return (1 + x / (1 + std::exp(x))) / (1 + std::exp(-x)); });
    case ElementOp::kHardSwish:
      return loop([](T x) { return x * smaller(larger(x / 6 + T{0.5}, T{0}), T{1}); });
    case ElementOp::kHardSwishSlope:
      return loop([](T x) { return x <= -3 ? T{0} : x >= 3 ? T{1} : x / 3 + T{0.5}; });
    case ElementOp::kLog1p:
      return loop([](T x) { return std::log1p(x); });
    case ElementOp::kExpm1:
      return loop([](T x) { return std::expm1(x); });
    case ElementOp::kRound:
      return loop([](T x) { return std::nearbyint(x); });
    case ElementOp::kRemainder:
      return loop([](T a, T b) { return std::fmod(a, b); });
    default:
      return ordering_loop<T>(op);
  }
}

template <std::floating_point T>
ElementLoop arithmetic_loop(ElementOp op) {
  switch (op) {
    case ElementOp::kNeg:
      return loop([](T x) { return -x; });
    case ElementOp::kAbs:
      return loop([](T x) { return std::abs(x); });
    case ElementOp::kFloor:
      return loop([](T x) { return std::floor(x); });
    case ElementOp::kSqrt:
      return loop([](T x) { return std::sqrt(x); });
    case ElementOp::kExp:
      return loop([](T x) { return std::exp(x); });
    case ElementOp::kLog:
      return loop([](T x) { return std::log(x); });
    case ElementOp::kSigmoid:
      return loop([](T x) { return 1 / (1 + std::exp(-x)); });
    case ElementOp::kTanh:
      return loop([](T x) { return std::tanh(x); });
    case ElementOp::kAdd:
      return loop([](T a, T b) { return a + b; });
    case ElementOp::kSub:
      return loop([](T a, T b) { return a - b; });
    case ElementOp::kMul:
      return loop([](T a, T b) { return a * b; });
    case ElementOp::kDiv:
      return loop([](T a, T b) { return a / b; });
    case ElementOp::kPow:
      return loop([](T a, T b) { return std::pow(a, b); });
    case ElementOp::kGate:
      return loop([](T a, T b) { return b <= 0 ? T{0} : a; });
    case ElementOp::kMulAdd:
      return loop([](T a, T b, T c) { return a * b + c; });
    case ElementOp::kExactMulAdd:
      return loop([](T a, T b, T c) { return exact_multiply_add(a, b, c); });
    case ElementOp::kLerp:
      return loop([](T a, T b, T c) { return a + (b - a) * c; });
    default:
      return function_loop<T>(op);
  }
}

/// Integers wrap around, which C++ promises only for unsigned ones.
template <class T, class Operation>
T wrapping(T a, T b, Operation operation) {
  return static_cast<T>(operation(static_cast<uint64_t>(a), static_cast<uint64_t>(b)));
}

/// Rounds towards zero. The two cases that would trap give 0 and a wrapped result, as in NumPy.
template <class T>
T divide(T a, T b) {
  if (b == 0) return 0;
  if (std::is_signed_v<T> && b == static_cast<T>(-1)) return wrapping(T{0}, a, std::minus());
  return static_cast<T>(a / b);
}

template <class T>
T power(T base, T exponent) {
  T result = 1;
  for (auto rest = static_cast<std::make_unsigned_t<T>>(exponent); rest != 0; rest /= 2) {
    if (rest % 2 != 0) result = wrapping(result, base, std::multiplies());
    base = wrapping(base, base, std::multiplies());
  }
  return result;
}

template <std::integral T>
ElementLoop arithmetic_loop(ElementOp op) {
  switch (op) {
    case ElementOp::kNeg:
      return loop([](T x) { return wrapping(T{0}, x, std::minus()); });
    case ElementOp::kAbs:
      return loop([](T x) { return x > 0 ? x : wrapping(T{0}, x, std::minus()); });
    case ElementOp::kAdd:
      return loop([](T a, T b) { return wrapping(a, b, std::plus()); });
    case ElementOp::kSub:
      return loop([](T a, T b) { return wrapping(a, b, std::minus()); });
    case ElementOp::kMul:
      return loop([](T a, T b) { return wrapping(a, b, std::multiplies()); });
    case ElementOp::kDiv:
      return loop([](T a, T b) { return divide(a, b); });
    case ElementOp::kPow:
      return loop([](T a, T b) { return b < T{0} && a != 1 && a != static_cast<T>(-1) ? T{0} : power(a, b); });
    case ElementOp::kRemainder:
      return loop([](T a, T b) {
        return b == 0 || (std::is_signed_v<T> && b == static_cast<T>(-1)) ? T{0} : static_cast<T>(a % b);
      });
    case ElementOp::kBitAnd:
      return loop([](T a, T b) { return static_cast<T>(a & b); });
    case ElementOp::kBitOr:
      return loop([](T a, T b) { return static_cast<T>(a | b); });
    case ElementOp::kBitXor:
      return loop([](T a, T b) { return static_cast<T>(a ^ b); });
    case ElementOp::kShiftLeft:
      return loop(
          [](T a, T b) { return static_cast<T>(static_cast<uint64_t>(b) < 64 ? static_cast<uint64_t>(a) << b : 0); });
    case ElementOp::kShiftRight:
      return loop([](T a, T b) {  // In two steps, since a shift by all the bits is undefined.
        const uint64_t count = std::min<uint64_t>(b, 8 * sizeof(T));
        return static_cast<T>(a >> (count / 2) >> (count - count / 2));
      });
    default:
      return ordering_loop<T>(op);
  }
}

/// A caller's true may be any byte but 0, so booleans are read as bytes.
ElementLoop logic_loop(ElementOp op) {
  switch (op) {
    case ElementOp::kNot:
      return loop([](uint8_t x) { return x == 0; });
    case ElementOp::kAnd:
      return loop([](uint8_t a, uint8_t b) { return a != 0 && b != 0; });
    case ElementOp::kOr:
      return loop([](uint8_t a, uint8_t b) { return a != 0 || b != 0; });
    case ElementOp::kEqual:
      return loop([](uint8_t a, uint8_t b) { return (a != 0) == (b != 0); });
    default:
      return nullptr;
  }
}

}  // namespace

ElementLoop element_loop(ElementOp op, DType argument) {
  if (op == ElementOp::kSelect) {
    return visit_width(argument, []<class T>(T) { return loop([](uint8_t a, T b, T c) { return a != 0 ? b : c; }); });
  }
  if (op == ElementOp::kEqual && argument == DType::kString)
    argument = DType::kUInt64;  // Equal texts have one address.
  const ElementLoop found = visit_dtype(argument, [&]<class T>(T) {
    if constexpr (std::is_same_v<T, bool>) {
      return logic_loop(op);
    } else {
      return arithmetic_loop<T>(op);
    }
  });
  if (found == nullptr) fail_unsupported(argument);
  return found;
}

}  // namespace ongrad::reference
