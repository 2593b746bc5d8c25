// Gives a graph that was built op by op what a file needs around its nodes.
#include <algorithm>
#include <map>

#include "base/error.h"
#include "graph/schema.h"
#include "onnx/document.h"
#include "onnx/fields.h"
#include "onnx/wire.h"

namespace ongrad::onnx {
namespace {

/// A lower opset than the newest means the same for most nodes, and more runtimes open it.
constexpr int kUsualOpset = 21;

int opset_needed_by(const Operation& node) {
  int opset = node.schema->opsets.since;
  for (size_t i = 0; i < node.inputs.size(); ++i)
    opset = std::max(opset, node.schema->input_at(i, node.opset)->opsets.since);
  for (const Attribute& given : node.attributes)
    opset = std::max(opset, node.schema->attribute(given.name, node.opset)->opsets.since);
  return opset;
}

/// IR 10 holds opsets up to 22, and each later opset came with the next IR, up to 13.
int ir_version_for(int opset) { return std::clamp(opset - 12, 10, 13); }

Port port_of(Output tensor) {
  std::string tensor_type;
  write_integer(tensor_type, type_field::kElementType, static_cast<int64_t>(tensor.type().dtype));
  if (tensor.type().shape) {
    std::string shape;
    for (const int64_t size : *tensor.type().shape) {
      std::string dim;
      if (size != kUnknownDim) write_integer(dim, type_field::kDimValue, size);
      write_bytes(shape, type_field::kDim, dim);
    }
    write_bytes(tensor_type, type_field::kShape, shape);
  }
  std::string type;
  write_bytes(type, type_field::kTensorType, tensor_type);
  Port port{tensor, {}};
  write_bytes(port.encoded, value_info_field::kName, tensor.name());
  write_bytes(port.encoded, value_info_field::kType, type);
  return port;
}

std::string header_for(const Operations& operations) {
  std::map<std::string, int> opsets{{"", kUsualOpset}};
  for (const Operation* operation : operations) {
    if (operation->schema) opsets[operation->domain] = std::max(opsets[operation->domain], opset_needed_by(*operation));
  }
  std::string header;
  write_integer(header, model_field::kIrVersion, ir_version_for(opsets[""]));
  write_bytes(header, model_field::kProducerName, "ongrad");
  for (const auto& [domain, version] : opsets) {
    std::string opset;
    write_bytes(opset, opset_field::kDomain, domain);
    write_integer(opset, opset_field::kVersion, version);
    write_bytes(header, model_field::kOpsetImport, opset);
  }
  return header;
}

}  // namespace

Document document_of(std::shared_ptr<Graph> graph, const Outputs& inputs, const Outputs& outputs) {
  require(!outputs.empty(), "a model needs at least one output");
  Document document;
  std::vector<bool> needed = graph->upstream_of(outputs);
  for (const Output input : inputs) {
    require(input.operation->kind == Operation::Kind::kInput, input.operation->description(), " is not an input");
    require(std::ranges::count(inputs, input) == 1, input.operation->description(), " is listed twice");
    needed[input.operation->id] = true;
    document.inputs.push_back(port_of(input));
  }
  for (const Operation& operation : graph->operations()) {
    if (!needed[operation.id]) continue;
    if (operation.kind == Operation::Kind::kInput && std::ranges::find(inputs, operation.output()) == inputs.end()) {
      fail(ErrorCode::kInvalidArgument, "the outputs need ", operation.description(),
           ", which is not among the inputs");
    }
    if (operation.schema && operation.schema->is_stateful) {
      fail(ErrorCode::kInvalidArgument, "the outputs depend on ", operation.description(),
           ", which a model cannot hold");
    }
    document.operations.push_back(&operation);
  }
  for (const Output output : outputs) document.outputs.push_back(port_of(output));
  document.model_fields = header_for(document.operations);
  write_bytes(document.graph_fields, graph_field::kName, "ongrad");
  document.graph = std::move(graph);
  return document;
}

}  // namespace ongrad::onnx
