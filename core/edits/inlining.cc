#include "edits/inlining.h"

#include <algorithm>
#include <map>

#include "edits/editor.h"
#include "onnx/ports.h"

namespace ongrad {
namespace {

using onnx::AttributeDraft;
using onnx::NodeDraft;

/// One call's copy of a function's nodes. The linker has refused recursion, and calls that do not fit.
class Call {
 public:
  Call(Editor& editor, const onnx::FunctionDraft& function, const NodeDraft& call)
      : editor_(editor), prefix_((call.name.empty() ? editor.free_name(call.type) : call.name) + "/") {
    for (size_t i = 0; i < function.inputs.size(); ++i)
      names_[function.inputs[i]] = i < call.inputs.size() ? call.inputs[i] : "";
    for (const auto* list : {&function.defaults, &call.attributes}) {
      for (const AttributeDraft& attribute : *list) attributes_[attribute.name] = &attribute;
    }
    std::vector<NodeDraft> copies;
    for (size_t i = 0; i < std::min(function.outputs.size(), call.outputs.size()); ++i) {
      if (call.outputs[i].empty() || names_.try_emplace(function.outputs[i], call.outputs[i]).second) continue;
      copies.push_back({"Identity", {names_[function.outputs[i]]}, {call.outputs[i]}});
    }
    body_.nodes = function.nodes;
    adapt(body_);
    body_.nodes.insert(body_.nodes.end(), copies.begin(), copies.end());
  }

  std::vector<NodeDraft> nodes() && { return std::move(body_.nodes); }

 private:
  void rename(std::string& name) {
    if (name.empty()) return;
    if (!names_.contains(name)) names_[name] = editor_.free_name(prefix_ + name);
    name = names_[name];
  }

  void adapt(onnx::GraphDraft& graph) {
    graph.value_infos.clear();
    for (onnx::TensorDraft& tensor : graph.initializers) rename(tensor.name);
    for (auto* ports : {&graph.inputs, &graph.outputs}) {
      for (onnx::PortDraft& port : *ports) {
        rename(port.name);
        port = onnx::port_of(port.name, port);
      }
    }
    for (NodeDraft& node : graph.nodes) adapt(node);
  }

  void adapt(NodeDraft& node) {
    if (!node.name.empty()) node.name = prefix_ + node.name;
    for (Strings* names : {&node.inputs, &node.outputs}) std::ranges::for_each(*names, [&](auto& x) { rename(x); });
    std::erase_if(node.attributes, [&](const AttributeDraft& attribute) {
      return !attribute.reference.empty() && !attributes_.contains(attribute.reference);
    });
    for (AttributeDraft& attribute : node.attributes) {
      for (onnx::GraphDraft& inner : attribute.graph) adapt(inner);
      if (attribute.reference.empty()) continue;
      AttributeDraft given = *attributes_[attribute.reference];
      if (given.name != attribute.name) given.encoded.clear();
      given.name = attribute.name;
      attribute = std::move(given);
    }
  }

  Editor& editor_;
  std::string prefix_;
  std::map<std::string, std::string> names_;
  std::map<std::string, const AttributeDraft*> attributes_;
  onnx::GraphDraft body_;
};

void inline_into(std::vector<NodeDraft>& result, std::vector<NodeDraft> nodes, Editor& editor,
                 const std::vector<onnx::FunctionDraft>& functions) {
  for (NodeDraft& node : nodes) {
    const auto function = std::ranges::find_if(functions, [&](const auto& each) { return calls(node, each); });
    if (function == functions.end()) {
      result.push_back(std::move(node));
    } else {
      inline_into(result, Call(editor, *function, node).nodes(), editor, functions);
    }
  }
}

}  // namespace

std::shared_ptr<Model> with_inlined_functions(const Model& model) {
  std::shared_ptr<Model> copy = model.copy();
  const onnx::ModelDraft& draft = copy->document().draft;
  if (draft.functions.empty()) return copy;
  Editor editor(*copy);
  for (const onnx::FunctionDraft& function : draft.functions) {
    onnx::Opsets missing = function.opsets;
    std::erase_if(missing, [&](const auto& opset) { return draft.opsets.contains(opset.first); });
    editor.require_opsets(missing);
  }
  editor.draft().functions.clear();
  onnx::visit_graphs(editor.graph(), [&](onnx::GraphDraft& graph) {
    inline_into(graph.nodes, std::exchange(graph.nodes, {}), editor, draft.functions);
  });
  editor.drop_unused_opsets();
  return std::move(editor).finish()->copy();  // Each call's constants are then its own.
}

}  // namespace ongrad
