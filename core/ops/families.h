// One function for each file of operators, and what those files all need.
#pragma once

#include "base/error.h"
#include "graph/node.h"
#include "graph/schema.h"
#include "program/elementwise.h"
#include "program/views.h"

namespace ongrad {

/// The domain of the operators that ONNX does not have.
inline constexpr std::string_view kOwnDomain = "ai.ongrad";

void add_activations(Registry& ops);
void add_arithmetic(Registry& ops);
void add_constants(Registry& ops);
void add_convolutions(Registry& ops);
void add_differentiation(Registry& ops);
void add_fake_quantization(Registry& ops);
void add_linear(Registry& ops);
void add_logic(Registry& ops);
void add_normalizations(Registry& ops);
void add_pooling(Registry& ops);
void add_reductions(Registry& ops);
void add_reshaping(Registry& ops);
void add_slicing(Registry& ops);
void add_variables(Registry& ops);

/// The lowering of an operator that is one function of its one input.
inline auto unary(Value (*function)(Value)) {
  return [function](Node& node) { return function(node.input(0)); };
}

/// An input that the schema calls a scalar. Some exporters give it the shape [1].
inline Value scalar_input(const Node& node, size_t index) {
  return node.input(index) ? reshape(node.input(index), {}) : Value();
}

}  // namespace ongrad
