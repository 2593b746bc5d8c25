// Activations as formulas. At a kink, each has PyTorch's gradient.
#pragma once

#include "primitives/elementwise.h"

namespace ongrad {

Value leaky_relu(Value x, Operand slope);
Value thresholded_relu(Value x, double threshold);
Value elu(Value x, double alpha);
Value softplus(Value x);
Value softsign(Value x);
/// Unlike `clamp`, it has no gradient on a bound.
Value hard_clamp(Value x, double low, double high);
Value hard_sigmoid(Value x, double alpha, double beta);
Value swish(Value x, double alpha = 1);
Value gelu_by_tanh(Value x);

}  // namespace ongrad
