// One function for each file of operators, and what those files all need.
#pragma once

#include "base/error.h"
#include "graph/node.h"
#include "graph/schema.h"
#include "primitives/elementwise.h"
#include "primitives/views.h"

namespace ongrad {

/// The domain of the operators that ONNX does not have.
inline constexpr std::string_view kOwnDomain = "ai.ongrad";
inline constexpr std::string_view kMicrosoftDomain = "com.microsoft";
inline constexpr std::string_view kMachineLearningDomain = "ai.onnx.ml";
inline constexpr std::string_view kTrainingDomain = "ai.onnx.preview.training";

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

void add_activations(Registry& ops);
void add_arithmetic(Registry& ops);
void add_attention(Registry& ops);
void add_bit_packing(Registry& ops);
void add_casts(Registry& ops);
void add_constants(Registry& ops);
void add_control_flow(Registry& ops);
void add_convolutions(Registry& ops);
void add_decoder_attention(Registry& ops);
void add_differentiation(Registry& ops);
void add_einsum(Registry& ops);
void add_encoders(Registry& ops);
void add_experimental(Registry& ops);
void add_fake_quantization(Registry& ops);
void add_fused(Registry& ops);
void add_learned_quantization(Registry& ops);
void add_linear(Registry& ops);
void add_logic(Registry& ops);
void add_lookups(Registry& ops);
void add_losses(Registry& ops);
void add_machine_learning(Registry& ops);
void add_normalizations(Registry& ops);
void add_optimizers(Registry& ops);
void add_packed_weights(Registry& ops);
void add_pooling(Registry& ops);
void add_quantization(Registry& ops);
void add_quantized_layers(Registry& ops);
void add_random(Registry& ops);
void add_rearranging(Registry& ops);
void add_recurrent(Registry& ops);
void add_reductions(Registry& ops);
void add_regions(Registry& ops);
void add_reshaping(Registry& ops);
void add_resizing(Registry& ops);
void add_sampling(Registry& ops);
void add_searching(Registry& ops);
void add_sequences(Registry& ops);
void add_signals(Registry& ops);
void add_slicing(Registry& ops);
void add_strings(Registry& ops);
void add_support_vectors(Registry& ops);
void add_text(Registry& ops);
void add_trees(Registry& ops);
void add_variables(Registry& ops);

/// The lowering of an operator that is one function of its one input.
inline auto unary(Value (*function)(Value)) {
  return [function](Node& node) { return function(node.input(0)); };
}

/// An input that the schema calls a scalar. Some exporters give it the shape [1].
inline Value scalar_input(const Node& node, size_t index) {
  return node.input(index) ? reshape(node.input(index), {}) : Value();
}

/// The same, as a number that the rest of the lowering may depend on.
int64_t integer_input(const Node& node, size_t index);
double number_input(const Node& node, size_t index);

/// An attribute that counts something, from 1 to 2^30.
int64_t count_attribute(const Node& node, std::string_view name);

/// What ONNX's operator `type` gives for these inputs. It takes those of `attributes` that it has.
Values lower_as(const Node& node, std::string_view type, Values inputs, const Attributes& attributes, int opset = 21);

/// Before opset 7, the attributes "broadcast" and "axis" say how input 1 lines up with input 0.
SchemaBuilder with_old_broadcasting(SchemaBuilder schema);
Value second_operand(const Node& node);

inline double real(int64_t integer) { return static_cast<double>(integer); }

}  // namespace ongrad
