// Quantized integers stand for floats. They are narrowed values, so the gradient of those floats flows through them.
#pragma once

#include "graph/node.h"
#include "primitives/narrowing.h"

namespace ongrad {

inline bool is_quantized(Value x) { return x && !is_float(x.dtype()) && is_narrowed(x); }

/// `integers`, with the gradient of the floats `meaning`.
Value standing_for(Value integers, Value meaning);

/// For an ordinary operator on quantized integers, such as Reshape or MaxPool: gives its integer results the gradient
/// that it has on floats. Where it has no meaning on floats, a gradient that reaches it is an error.
void pass_gradient_through_levels(const Node& node, Values& outputs);

}  // namespace ongrad
