#include "primitives/activations.h"

#include <numbers>

namespace ongrad {

Value leaky_relu(Value x, Operand slope) { return select(less(0, x), x, x * slope); }
Value thresholded_relu(Value x, double threshold) { return select(less_equal(x, threshold), 0, x); }

Value elu(Value x, double alpha) {
  const Value is_positive = less(0, x);
  // The inner choice keeps the branch that is not taken finite, or its gradient would be 0 * infinity.
  return select(is_positive, x, expm1(select(is_positive, 0, x)) * alpha);
}

Value softplus(Value x) { return relu(x) + log1p(exp(select(less(0, x), -x, x))); }
Value softsign(Value x) { return x / (1 + abs(x)); }

Value hard_clamp(Value x, double low, double high) {
  return select(less_equal(x, low), low, select(less_equal(high, x), high, x));
}

Value hard_sigmoid(Value x, double alpha, double beta) { return hard_clamp(x * alpha + beta, 0, 1); }
Value swish(Value x, double alpha) { return alpha == 1 ? silu(x) : x * sigmoid(x * alpha); }

Value gelu_by_tanh(Value x) {
  constexpr double kScale = std::numbers::sqrt2 * std::numbers::inv_sqrtpi;
  return x * multiply_add(tanh(x * multiply_add(x * x, 0.044715 * kScale, kScale)), 0.5, 0.5);
}

}  // namespace ongrad
