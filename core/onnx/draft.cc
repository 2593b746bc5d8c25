#include "onnx/draft.h"

#include <cstring>
#include <unordered_set>

#include "onnx/stored_levels.h"

namespace ongrad::onnx {

bool is_constant_node(const NodeDraft& node) {
  return node.type == "Constant" && node.outputs.size() == 1 && node.attributes.size() == 1 &&
         node.attributes[0].tensor.value;
}

NodeDraft constant_node(const std::string& name, const Tensor& value, DType dtype) {
  AttributeDraft attribute{"value"};
  attribute.tensor = {"", dtype == DType{} ? value.dtype() : dtype, value};
  return {"Constant", {}, {name}, {attribute}};
}

void visit_graphs(GraphDraft& graph, const std::function<void(GraphDraft&)>& visit) {
  visit(graph);
  for (NodeDraft& node : graph.nodes) {
    for (AttributeDraft& attribute : node.attributes) {
      for (GraphDraft& inner : attribute.graph) visit_graphs(inner, visit);
    }
  }
}

namespace {

Strings names_from_outside(const GraphDraft& graph) {
  std::unordered_set<std::string> own;
  Strings names;
  for (const TensorDraft& tensor : graph.initializers) own.insert(tensor.name);
  for (const PortDraft& input : graph.inputs) own.insert(input.name);
  for (const PortDraft& output : graph.outputs) names.push_back(output.name);
  for (const NodeDraft& node : graph.nodes) {
    own.insert(node.outputs.begin(), node.outputs.end());
    for (std::string& name : names_read_by(node)) names.push_back(std::move(name));
  }
  std::erase_if(names, [&](const std::string& name) { return own.contains(name); });
  return names;
}

}  // namespace

Strings names_read_by(const NodeDraft& node) {
  Strings names = node.inputs;
  for (const AttributeDraft& attribute : node.attributes) {
    for (const GraphDraft& inner : attribute.graph) {
      for (std::string& name : names_from_outside(inner)) names.push_back(std::move(name));
    }
  }
  return names;
}

void settle_copies(GraphDraft& graph) {
  const auto has_left_its_original = [](const NodeDraft& node) {
    const Tensor& own = node.own_copy.value;
    return own && std::memcmp(own.data(), node.original.data(), own.byte_size()) != 0;
  };
  for (const NodeDraft& node : graph.nodes) {
    if (has_left_its_original(node)) graph.initializers.push_back(node.own_copy);
  }
  std::erase_if(graph.nodes, has_left_its_original);
}

ModelDraft independent_copy(ModelDraft draft) {
  settle_copies(draft.graph);
  settle_levels(draft.graph);
  const auto detach = [](TensorDraft& tensor) {
    for (Tensor* elements : {&tensor.value, &tensor.real}) *elements = *elements ? elements->clone() : Tensor();
  };
  visit_graphs(draft.graph, [&](GraphDraft& graph) {
    for (TensorDraft& tensor : graph.initializers) detach(tensor);
    for (NodeDraft& node : graph.nodes) {
      node.own_copy = {};
      for (AttributeDraft& attribute : node.attributes) detach(attribute.tensor);
    }
  });
  return draft;
}

}  // namespace ongrad::onnx
