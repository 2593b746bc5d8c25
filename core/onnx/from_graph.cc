// Gives a graph that was built op by op what a file needs around its nodes.
#include <algorithm>
#include <map>

#include "base/error.h"
#include "graph/schema.h"
#include "onnx/document.h"
#include "onnx/fields.h"
#include "onnx/opsets.h"
#include "onnx/ports.h"
#include "onnx/wire.h"
#include "primitives/checks.h"

namespace ongrad::onnx {
namespace {

/// A lower opset than the newest means the same for most nodes, and more runtimes open it.
constexpr int kUsualOpset = 21;

/// ONNX has no such operator. A Cast to the same dtype with a mark runs anywhere, and stops the gradient here.
bool is_saved_as_cast(const Operation& operation) { return operation.type == "StopGradient"; }

void add_node(GraphDraft& graph, const Operation& operation, const Outputs& results);

GraphDraft draft_of(const Subgraph& subgraph, const std::string& name) {
  GraphDraft graph;
  for (const Output input : subgraph.inputs) graph.inputs.push_back(port_of(input.name(), input.type()));
  for (const Operation& operation : subgraph.graph.operations()) {
    if (operation.kind == Operation::Kind::kNode) add_node(graph, operation, subgraph.outputs);
  }
  for (const Output output : subgraph.outputs) graph.outputs.push_back(port_of(output.name(), output.type()));
  write_bytes(graph.unparsed, graph_field::kName, name);
  return graph;
}

NodeDraft draft_of(const Operation& operation) {
  NodeDraft node{operation.type, {}, operation.output_names, {}, operation.name, operation.domain};
  for (const Output input : operation.inputs) node.inputs.push_back(input ? input.name() : "");
  for (const auto& [name, value] : operation.attributes) {
    AttributeDraft& attribute = node.attributes.emplace_back(AttributeDraft{name});
    if (const auto* tensor = std::get_if<Tensor>(&value)) {
      attribute.tensor = {"", tensor->dtype(), converted(*tensor, computing_dtype(tensor->dtype()))};
    } else if (const auto* subgraph = std::get_if<SubgraphPtr>(&value)) {
      attribute.graph = {draft_of(**subgraph, name)};
    } else {
      attribute.value = value;
    }
  }
  if (is_saved_as_cast(operation)) {
    node.type = "Cast";
    node.domain.clear();
    node.attributes = {{"to", static_cast<int64_t>(operation.output().type().dtype)}};
    node.marks.detached_inputs = {0};
  }
  return node;
}

void add_node(GraphDraft& graph, const Operation& operation, const Outputs& results) {
  const NodeDraft& node = graph.nodes.emplace_back(draft_of(operation));
  for (int i = 0; !node.domain.empty() && i < operation.output_count(); ++i) {  // ONNX infers no type for these.
    const Output tensor = operation.output(i);
    if (!tensor.name().empty() && std::ranges::count(results, tensor) == 0)
      write_bytes(graph.value_infos, graph_field::kValueInfo, port_of(tensor.name(), tensor.type()).encoded);
  }
}

/// A built node has the newest opset's outputs, and the defaults that it had when graphs could first be built.
void fit_to_opset(NodeDraft& node, int opset) {
  if (node.type == "LinearAttention" && opset < 29) node.outputs.resize(2);
  for (const auto& [name, earlier] : {std::pair("alpha", 25.0F / 46), {"beta", 21.0F / 46}}) {
    if (node.type == "HammingWindow" && opset >= 29 &&
        std::ranges::count(node.attributes, name, &AttributeDraft::name) == 0)
      node.attributes.push_back({name, earlier});
  }
}

Opsets opsets_for(const Document& document) {
  const DTypeTable dtypes(*document.graph);
  Opsets opsets{{"", kUsualOpset}};
  Outputs read = document.outputs;
  for (const Operation* operation : document.operations) {
    visit_nested(*operation, [&](const Operation& each) {
      if (each.schema && !is_saved_as_cast(each))
        opsets[each.domain] = std::max(opsets[each.domain], opset_needed_by(each, dtypes));
      read.insert(read.end(), each.inputs.begin(), each.inputs.end());
    });
  }
  for (const Output tensor : read) {
    const Operation* node = tensor.operation;
    if (node != nullptr && node->schema && node->domain.empty())
      opsets[""] = std::max(opsets[""], node->schema->output_at(tensor.index, node->opset)->opsets.since);
  }
  return opsets;
}

}  // namespace

Document document_of(std::shared_ptr<Graph> graph, const Outputs& inputs, const Outputs& outputs) {
  require(!outputs.empty(), "a model needs at least one output");
  Document document{{}, std::move(graph), inputs, outputs, {}};
  GraphDraft& draft = document.draft.graph;
  std::vector<bool> needed = document.graph->upstream_of(outputs);
  for (const Output input : inputs) {
    require(input.operation->kind == Operation::Kind::kInput, input.operation->description(), " is not an input");
    require(std::ranges::count(inputs, input) == 1, input.operation->description(), " is listed twice");
    needed[input.operation->id] = true;
    draft.inputs.push_back(port_of(input.name(), input.type()));
  }
  for (const Operation& operation : document.graph->operations()) {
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
    if (operation.variable)
      draft.initializers.push_back({operation.name, operation.variable->dtype, operation.variable->read()});
    if (operation.kind == Operation::Kind::kNode) add_node(draft, operation, outputs);
  }
  for (const Output output : outputs) draft.outputs.push_back(port_of(output.name(), output.type()));
  write_bytes(document.draft.other_fields, model_field::kProducerName, "ongrad");
  declare_opsets(document.draft, opsets_for(document));
  visit_graphs(draft, [&](GraphDraft& each) {
    for (NodeDraft& node : each.nodes) fit_to_opset(node, document.draft.opsets[""]);
  });
  write_bytes(draft.unparsed, graph_field::kName, "ongrad");
  return document;
}

}  // namespace ongrad::onnx
