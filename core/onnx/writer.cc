#include <cstring>
#include <unordered_map>

#include "graph/schema.h"
#include "onnx/document.h"
#include "onnx/fields.h"
#include "onnx/node_codec.h"
#include "onnx/tensor_codec.h"
#include "onnx/wire.h"

namespace ongrad::onnx {
namespace {

/// For each operation, how many outputs it must keep.
std::unordered_map<const Operation*, int> outputs_in_use(const Document& document) {
  std::unordered_map<const Operation*, int> counts;
  const auto use = [&](Output tensor) {
    counts[tensor.operation] = std::max(counts[tensor.operation], tensor.index + 1);
  };
  for (const Port& output : document.outputs) use(output.tensor);
  for (const Operation* operation : document.operations) {
    for (const Output input : operation->inputs) use(input);
    for (const Output capture : operation->captures) use(capture);
  }
  return counts;
}

std::string encode_for_inference(const Operation& operation, int outputs_needed) {
  if (operation.schema == nullptr || operation.schema->to_inference == nullptr) return encode_node(operation);
  Operation edited = operation;
  operation.schema->to_inference(edited);
  return encode_node(edited.output_count() >= outputs_needed ? edited : operation);
}

/// An Identity that has its own copy of a stored tensor stays a node until the two differ.
bool has_left_its_original(const Operation& operation) {
  if (!operation.variable || operation.inputs.empty()) return false;
  const Tensor& own = operation.variable->value;
  return std::memcmp(own.data(), variable_behind(operation.inputs[0])->value.data(), own.byte_size()) != 0;
}

std::string encode_graph(const Document& document) {
  std::unordered_map<const Operation*, int> in_use = outputs_in_use(document);
  std::string message;
  for (const Operation* operation : document.operations) {
    if (has_left_its_original(*operation)) {
      write_bytes(message, graph_field::kInitializer,
                  encode_tensor(operation->variable->name, operation->variable->value));
    } else if (operation->kind == Operation::Kind::kNode) {
      write_bytes(message, graph_field::kNode, encode_for_inference(*operation, in_use[operation]));
    } else if (operation->kind == Operation::Kind::kInitializer) {
      const VariablePtr& variable = operation->variable;
      write_bytes(message, graph_field::kInitializer,
                  variable ? encode_tensor(variable->name, variable->value, operation->unparsed) : operation->unparsed);
    }
  }
  for (const Port& input : document.inputs) write_bytes(message, graph_field::kInput, input.encoded);
  for (const Port& output : document.outputs) write_bytes(message, graph_field::kOutput, output.encoded);
  message += document.graph_fields;
  return message;
}

}  // namespace

std::string write_document(const Document& document) {
  std::string message = document.model_fields;
  write_bytes(message, model_field::kGraph, encode_graph(document));
  return message;
}

}  // namespace ongrad::onnx
