// The TorchScript exporter (dynamo=False) renames what it precomputes: "query.weight" becomes "onnx::MatMul_853".
// The path survives in the name of the node that reads it, and in the name of the bias.
#include <algorithm>

#include "source/structure.h"

namespace ongrad::source {
namespace {

/// The first read that does more than convert the tensor. Its node is null if there is none.
Read first_use_of(const DraftIndex& index, std::string name) {
  constexpr int kMostSteps = 4;
  for (int step = 0; step < kMostSteps && !index.reads(name).empty(); ++step) {
    const std::vector<Read>& reads = index.reads(name);
    const auto uses = [](Read read) {
      return !is_node(*read.node, {"Cast", "DequantizeLinear", "Identity", "QuantizeLinear"}) &&
             read.node->type != "FakeQuantize" && read.node->type != "RoundBlocks" && read.node->type != "LearnedGrid";
    };
    if (const auto use = std::ranges::find_if(reads, uses); use != reads.end()) return *use;
    const auto conversion =
        std::ranges::find_if(reads, [](Read read) { return read.input == 0 && read.node->type != "LearnedGrid"; });
    if (conversion == reads.end() || conversion->node->outputs.empty()) break;
    name = conversion->node->outputs[0];
  }
  return {nullptr, 0};
}

/// "attention.in_proj_weight" if the node, or an Add after it, has the bias "attention.in_proj_bias".
std::string path_beside_bias(const DraftIndex& index, const NodeDraft& node) {
  std::string bias = input_name(node, 2);
  if (node.type == "MatMul" && index.reads(node.outputs[0]).size() == 1) {
    const auto [sum, input] = index.reads(node.outputs[0])[0];
    if (is_node(*sum, {"Add"}, 2) && input < 2) bias = sum->inputs[1 - input];
  }
  const bool is_named = bias.ends_with("bias") && !is_named_by_an_exporter(bias) && index.constant(bias);
  return is_named ? bias.substr(0, bias.size() - 4) + "weight" : "";
}

/// A GroupNorm is an InstanceNormalization, a Reshape, a Mul by its weight and an Add of its bias.
bool follows_group_norm(const DraftIndex& index, const NodeDraft* node) {
  if (node->type == "Add") node = index.producer(node->inputs[0], {"Mul"}, 2);
  const NodeDraft* reshape = node != nullptr ? index.producer(node->inputs[0], {"Reshape"}, 1) : nullptr;
  return reshape != nullptr && index.producer(reshape->inputs[0], {"InstanceNormalization"}, 1) != nullptr;
}

void find_path(const DraftIndex& index, TensorDraft& tensor) {
  const auto [node, input] = first_use_of(index, tensor.name);
  if (node == nullptr || node->outputs.empty()) return;
  const std::string& module = node->marks.module;
  std::string path;
  onnx::PathLayout layout = onnx::PathLayout::kFolded;
  if (input == 1 && (node->type == "MatMul" || node->type == "FusedMatMul") && tensor.value.shape().size() == 2) {
    path = path_beside_bias(index, *node);
    if (path.empty() && !module.empty()) path = path_in(module, "weight");
    layout = onnx::PathLayout::kTransposed;
  } else if (module.empty()) {
    return;
  } else if (is_node(*node, {"Mul", "Add"}, 2) && follows_group_norm(index, node)) {
    path = path_in(module, node->type == "Mul" ? "weight" : "bias");
    layout = onnx::PathLayout::kSame;
  } else if (is_node(*node, {"Conv", "ConvTranspose", "Gemm"}, 2) && input > 0) {
    path = path_in(module, input == 1 ? "weight" : "bias");
  } else if (is_node(*node, {"GRU", "LSTM", "RNN"}, 3) && input >= 1 && input <= 3) {
    path = path_in(module, input == 1 ? "weight_ih" : input == 2 ? "weight_hh" : "bias");
  } else {
    path = path_in(module, tensor.name);
  }
  if (path.empty()) return;
  tensor.provenance.paths = {path};
  tensor.provenance.layout = layout;
}

/// A node's name lacks the containers that have no forward of their own, such as a ModuleDict at the top. The names of
/// parameters show them: "/h.0/norm/Add" reads "transformer.h.0.norm.bias".
void restore_outer_containers(const DraftIndex& index, const std::vector<NodeDraft*>& nodes) {
  const auto outermost = [](const std::string& module) { return module.substr(0, module.find('.')); };
  std::unordered_map<std::string, std::string> prefixes;  // empty where they disagree
  for (const NodeDraft* node : nodes) {
    const std::string& module = node->marks.module;
    for (const std::string& name : node->inputs) {
      if (!(name.ends_with(".weight") || name.ends_with(".bias")) || index.float_initializer(name) == nullptr) continue;
      const std::string owner = "." + name.substr(0, name.rfind('.'));
      if (!owner.ends_with("." + module)) continue;
      const std::string prefix = name.substr(0, owner.size() - module.size() - 1);
      if (std::string& known = prefixes.emplace(outermost(module), prefix).first->second; known != prefix)
        known.clear();
    }
  }
  for (NodeDraft* node : nodes) node->marks.module.insert(0, prefixes[outermost(node->marks.module)]);
}

}  // namespace

void find_paths_in_node_names(const DraftIndex& index) {
  std::vector<NodeDraft*> named;
  for (NodeDraft* node : index.nodes()) {
    if (!node->marks.module.empty()) continue;
    node->marks.module = module_in_node_name(node->name);
    if (!node->marks.module.empty()) named.push_back(node);
  }
  restore_outer_containers(index, named);
  std::unordered_map<std::string, TensorDraft*> by_path;
  for (TensorDraft& tensor : index.draft().graph.initializers) {
    const bool is_renamed =
        tensor.name.starts_with("onnx::") || stem_of(tensor.name).empty() || tensor.name.starts_with("val_");
    if (!is_renamed || !tensor.value || !tensor.provenance.paths.empty() ||
        tensor.provenance.role == onnx::Role::kConstant)
      continue;
    find_path(index, tensor);
    if (tensor.provenance.paths.empty()) continue;
    // Several tensors with one path are parts of that parameter, or were computed from it.
    const auto [earlier, is_new] = by_path.emplace(tensor.provenance.paths[0], &tensor);
    if (!is_new) earlier->second->provenance.layout = tensor.provenance.layout = onnx::PathLayout::kFolded;
  }
}

}  // namespace ongrad::source
