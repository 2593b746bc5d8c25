#include "model/editor.h"

#include <algorithm>

#include "base/error.h"
#include "onnx/node_order.h"
#include "onnx/ports.h"

namespace ongrad {
namespace {

bool is_constant_node(const onnx::NodeDraft& node, const std::string& name) {
  return node.type == "Constant" && node.outputs == Strings{name} && node.attributes.size() == 1 &&
         node.attributes[0].tensor.value;
}

}  // namespace

Editor::Editor(const Model& source) : source_(source), draft_(source.document().draft) {
  onnx::visit_graphs(draft_.graph, [&](const onnx::GraphDraft& graph) {
    for (const onnx::TensorDraft& tensor : graph.initializers) names_.insert(tensor.name);
    for (const onnx::PortDraft& input : graph.inputs) names_.insert(input.name);
    for (const onnx::NodeDraft& node : graph.nodes) names_.insert(node.outputs.begin(), node.outputs.end());
  });
}

std::string Editor::free_name(const std::string& wanted) {
  std::string name = wanted;
  while (!names_.insert(name).second) name = text_of(wanted, "_", ++suffixes_[wanted]);
  return name;
}

const onnx::TensorDraft& Editor::stored(const std::string& name) const {
  for (const onnx::TensorDraft& tensor : draft_.graph.initializers) {
    if (tensor.name == name && tensor.value) return tensor;
  }
  for (const onnx::NodeDraft& node : draft_.graph.nodes) {
    if (is_constant_node(node, name)) return node.attributes[0].tensor;
  }
  fail(ErrorCode::kUnknownName, "the model's main graph stores no tensor ", in_quotes(name));
}

void Editor::remove_stored(const std::string& name) {
  stored(name);
  std::erase_if(graph().initializers, [&](const onnx::TensorDraft& tensor) { return tensor.name == name; });
  std::erase_if(graph().inputs, [&](const onnx::PortDraft& input) { return input.name == name; });
  std::erase_if(graph().nodes, [&](const onnx::NodeDraft& node) { return is_constant_node(node, name); });
}

void Editor::add_initializer(onnx::TensorDraft tensor) {
  // The oldest files must list each initializer as an input.
  const auto is_listed = [&](const onnx::TensorDraft& each) {
    return std::ranges::count(graph().inputs, each.name, &onnx::PortDraft::name) > 0;
  };
  if (!graph().initializers.empty() && is_listed(graph().initializers.front()))
    graph().inputs.push_back(onnx::port_of(tensor.name, {tensor.dtype, tensor.value.shape()}));
  graph().initializers.push_back(std::move(tensor));
}

std::string Editor::add_constant(const std::string& wanted, const Tensor& value) {
  const std::string name = free_name(wanted);
  onnx::AttributeDraft attribute{"value"};
  attribute.tensor = {"", value.dtype(), value};
  add_node({"Constant", {}, {name}, {attribute}});
  return name;
}

std::string Editor::add(const std::string& type, Strings inputs, std::vector<onnx::AttributeDraft> attributes) {
  const std::string name = free_name(text_of(inputs.at(0), "/", type));
  add_node({type, std::move(inputs), {name}, std::move(attributes)});
  return name;
}

std::shared_ptr<Model> Editor::finish() && {
  std::vector<Operation> makers;
  std::vector<Strings> needs;
  for (const onnx::NodeDraft& node : graph().nodes) {
    makers.emplace_back().output_names = node.outputs;
    needs.push_back(onnx::names_read_by(node));
  }
  std::vector<onnx::NodeDraft> sorted;  // ONNX wants each node after those that it reads.
  for (const size_t index : onnx::topological_order(makers, needs)) {
    sorted.push_back(std::move(graph().nodes[index]));
    sorted.back().own_copy = {};
  }
  graph().nodes = std::move(sorted);
  return Model::from_draft(std::move(draft_), &source_);
}

}  // namespace ongrad
