#include "onnx/draft.h"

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

TensorDraft merged_copy(const TensorDraft& original, const std::string& name) {
  TensorDraft copy{name, original.dtype, original.value.clone()};
  copy.provenance = {.restored = Restored::kCopy, .origin = original.name};
  copy.loaded_sample = original.loaded_sample;
  return copy;
}

ModelDraft independent_copy(ModelDraft draft) {
  settle_levels(draft.graph);
  const auto detach = [](TensorDraft& tensor) {
    for (Tensor* elements : {&tensor.value, &tensor.real}) *elements = *elements ? elements->clone() : Tensor();
  };
  visit_graphs(draft.graph, [&](GraphDraft& graph) {
    for (TensorDraft& tensor : graph.initializers) detach(tensor);
    for (NodeDraft& node : graph.nodes) {
      for (AttributeDraft& attribute : node.attributes) detach(attribute.tensor);
    }
  });
  return draft;
}

}  // namespace ongrad::onnx
