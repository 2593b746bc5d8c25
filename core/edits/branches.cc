#include "edits/branches.h"

#include <algorithm>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

#include "base/text.h"
#include "edits/editor.h"
#include "onnx/ports.h"

namespace ongrad {
namespace {

constexpr int kMainGraph = 1;

/// None unless it is an If whose branches fit it.
std::vector<onnx::AttributeDraft> branches_of(const onnx::NodeDraft& node) {
  std::vector<onnx::AttributeDraft> branches;
  if (node.type != "If" || !node.domain.empty() || node.inputs.size() != 1) return branches;
  for (const char* name : {"then_branch", "else_branch"}) {
    const auto found = std::ranges::find(node.attributes, name, &onnx::AttributeDraft::name);
    if (found == node.attributes.end() || found->graph.empty() || !found->graph[0].inputs.empty() ||
        found->graph[0].outputs.size() != node.outputs.size())
      return {};
    branches.push_back(*found);
  }
  return branches;
}

bool has_layers(const onnx::AttributeDraft& branch) {
  static const std::unordered_set<std::string> kLayers{
      "Attention",  "Conv", "ConvTranspose",         "GRU",        "Gemm",          "LSTM",
      "MatMul",     "RNN",  "DynamicQuantizeMatMul", "MatMulBnb4", "MatMulInteger", "MatMulIntegerToFloat",
      "MatMulNBits"};
  bool is_found = false;
  onnx::visit_graphs(branch.graph[0], [&](const onnx::GraphDraft& graph) {
    for (const onnx::NodeDraft& node : graph.nodes) is_found |= kLayers.contains(node.type);
  });
  return is_found;
}

class Flattening {
 public:
  Flattening(onnx::GraphDraft& main, Flatten which) : main_(main), which_(which) {
    for (const onnx::TensorDraft& tensor : main.initializers) taken_.insert(tensor.name);
    for (const onnx::PortDraft& input : main.inputs) taken_.insert(input.name);
    for (const onnx::NodeDraft& node : main.nodes) taken_.insert(node.outputs.begin(), node.outputs.end());
    add_nodes(std::exchange(main.nodes, {}), kMainGraph);
  }

  bool has_changed() const { return last_branch_ > kMainGraph; }

 private:
  void add_nodes(std::vector<onnx::NodeDraft> nodes, int branch) {
    for (onnx::NodeDraft& node : nodes) {
      const Tensor stored = is_constant_node(node) ? node.attributes[0].tensor.value : Tensor();
      node.branch = stored && is_float(stored.dtype()) && stored.count() > 1 ? kMainGraph : branch;
      node.branches = branches_of(node);
      if (which_ == Flatten::kThoseWithLayers && std::ranges::none_of(node.branches, has_layers)) node.branches.clear();
      if (!node.branches.empty()) flatten(node);
      main_.nodes.push_back(std::move(node));
    }
  }

  void flatten(onnx::NodeDraft& node) {
    node.first_branch = std::exchange(last_branch_, last_branch_ + 2) + 1;
    // In the file's order, in which linking has named the weights.
    for (const onnx::AttributeDraft& attribute : std::exchange(node.attributes, {})) {
      const auto own = std::ranges::find(node.branches, attribute.name, &onnx::AttributeDraft::name);
      if (own == node.branches.end()) continue;
      onnx::GraphDraft& graph = own->graph[0];
      make_names_unique(graph);
      std::ranges::move(std::exchange(graph.initializers, {}), std::back_inserter(main_.initializers));
      graph.value_infos.clear();
      add_nodes(std::exchange(graph.nodes, {}), node.first_branch + static_cast<int>(own - node.branches.begin()));
    }
    for (const onnx::AttributeDraft& branch : node.branches) {
      for (const onnx::PortDraft& output : branch.graph[0].outputs) node.inputs.push_back(output.name);
    }
  }

  /// Two branches may use one name. The later gains "#2", as its weight does in linking.
  void make_names_unique(onnx::GraphDraft& branch) {
    std::unordered_map<std::string, std::string> renames;
    const auto define = [&](std::string& name) {
      const std::string given = name;
      for (int n = 2; !given.empty() && !taken_.insert(name).second; ++n)
        renames[given] = name = text_of(given, "#", n);
    };
    for (onnx::TensorDraft& tensor : branch.initializers) define(tensor.name);
    for (onnx::NodeDraft& node : branch.nodes) std::ranges::for_each(node.outputs, define);
    onnx::visit_graphs(branch, [&](onnx::GraphDraft& graph) {
      for (onnx::PortDraft& port : graph.outputs) {
        if (renames.contains(port.name)) port = onnx::port_of(renames[port.name], port);
      }
      for (onnx::NodeDraft& node : graph.nodes) {
        for (std::string& name : node.inputs) name = renames.contains(name) ? renames[name] : name;
      }
    });
  }

  onnx::GraphDraft& main_;
  Flatten which_;
  std::unordered_set<std::string> taken_;
  int last_branch_ = kMainGraph;
};

class Nesting {
 public:
  explicit Nesting(Editor& editor) : editor_(editor) {}

  void run() && {
    std::vector<onnx::NodeDraft>& nodes = editor_.graph().nodes;
    for (const onnx::PortDraft& output : editor_.graph().outputs) needed_in_[output.name] = kMainGraph;
    for (onnx::NodeDraft& node : nodes | std::views::reverse) place(node);
    for (onnx::NodeDraft& node : nodes) {
      for (size_t side = 0; side < node.branches.size(); ++side) refill(node, side);
      if (std::exchange(node.first_branch, 0) != 0) {
        node.inputs.resize(1);
        node.attributes = std::exchange(node.branches, {});
      }
      const int branch = std::exchange(node.branch, 0);
      nodes_of_[branch].push_back(std::move(node));
    }
    nodes = std::move(nodes_of_[kMainGraph]);
    std::unordered_set<std::string> made;
    for (const onnx::NodeDraft& node : nodes) made.insert(node.outputs.begin(), node.outputs.end());
    onnx::filter_value_infos(editor_.graph(), [&](const std::string& name) { return made.contains(name); });
  }

 private:
  /// The innermost graph that holds both. 0 stands for none. A branch has a higher number than those around it.
  int enclosing(int a, int b) const {
    while (a != b && a != 0 && b != 0)
      (a > b ? a : b) = parents_.contains(std::max(a, b)) ? parents_.at(std::max(a, b)) : kMainGraph;
    return std::max(a, b);
  }

  /// Its readers have their places.
  void place(onnx::NodeDraft& node) {
    for (const std::string& name : node.outputs) {
      if (!name.empty()) node.branch = enclosing(node.branch, needed_in_[name]);
    }
    if (node.branch == 0) node.branch = kMainGraph;
    if (node.first_branch != 0) parents_[node.first_branch] = parents_[node.first_branch + 1] = node.branch;
    const Strings names = onnx::names_read_by(node);
    for (size_t i = 0; i < names.size(); ++i) {
      const int reader =
          node.first_branch != 0 && i > 0 ? node.first_branch + (i > node.outputs.size() ? 1 : 0) : node.branch;
      needed_in_[names[i]] = enclosing(needed_in_[names[i]], reader);
    }
  }

  /// A branch must make each of its outputs itself.
  void refill(onnx::NodeDraft& node, size_t side) {
    onnx::GraphDraft& graph = node.branches[side].graph[0];
    graph.nodes = std::move(nodes_of_[node.first_branch + static_cast<int>(side)]);
    std::unordered_set<std::string> made;
    for (const onnx::NodeDraft& inner : graph.nodes) made.insert(inner.outputs.begin(), inner.outputs.end());
    for (size_t i = 0; i < graph.outputs.size(); ++i) {
      std::string name = node.inputs[1 + side * graph.outputs.size() + i];
      if (made.erase(name) == 0)
        name = graph.nodes.emplace_back(onnx::NodeDraft{"Identity", {name}, {editor_.free_name(name)}}).outputs[0];
      graph.outputs[i] = onnx::port_of(name, graph.outputs[i]);
    }
  }

  Editor& editor_;
  std::unordered_map<std::string, int> needed_in_;
  std::unordered_map<int, int> parents_;
  std::unordered_map<int, std::vector<onnx::NodeDraft>> nodes_of_;
};

}  // namespace

bool is_from_branch(const onnx::NodeDraft& node) { return node.branch > kMainGraph; }

std::shared_ptr<Model> with_flat_branches(std::shared_ptr<Model> model, Flatten which) {
  if (std::ranges::count(model->document().draft.graph.nodes, "If", &onnx::NodeDraft::type) == 0) return model;
  Editor editor(*model);
  if (!Flattening(editor.graph(), which).has_changed()) return model;
  return std::move(editor).finish();
}

std::shared_ptr<Model> with_nested_branches(std::shared_ptr<Model> model) {
  if (std::ranges::none_of(model->document().operations, &Operation::is_flat_if)) return model;
  Editor editor(*model);
  Nesting(editor).run();
  return std::move(editor).finish();
}

}  // namespace ongrad
