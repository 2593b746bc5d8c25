#include "source/draft_index.h"

#include <algorithm>

#include "base/text.h"

namespace ongrad::source {

DraftIndex::DraftIndex(onnx::ModelDraft& draft) : draft_(draft) { build(); }

void DraftIndex::build() {
  nodes_.clear();
  entries_.clear();
  results_.clear();
  entries_.reserve(draft_.graph.nodes.size() + draft_.graph.initializers.size());
  onnx::visit_graphs(draft_.graph, [&](onnx::GraphDraft& graph) {
    const bool is_main = &graph == &draft_.graph;
    for (TensorDraft& tensor : graph.initializers) {
      Entry& found = entries_[tensor.name];
      ++found.definitions;
      if (is_main && tensor.value) found.initializer = &tensor;
    }
    for (const onnx::PortDraft& input : graph.inputs) {
      Entry& found = entries_[input.name];
      if (!is_main || found.definitions == 0) ++found.definitions;  // Older files list their initializers as inputs.
    }
    for (const onnx::PortDraft& output : graph.outputs) results_.insert(output.name);
    for (NodeDraft& node : graph.nodes) {
      nodes_.push_back(&node);
      for (const std::string& name : node.outputs) {
        Entry& found = entries_[name];
        ++found.definitions;
        found.producer = &node;
      }
      for (size_t i = 0; i < node.inputs.size(); ++i) entries_[node.inputs[i]].reads.push_back({&node, i});
    }
  });
  entries_.erase("");
}

const DraftIndex::Entry& DraftIndex::entry(const std::string& name) const {
  static const Entry kNone;
  const auto found = entries_.find(name);
  return found != entries_.end() && found->second.definitions == 1 ? found->second : kNone;
}

bool DraftIndex::is_in_main_graph(const NodeDraft& node) const {
  const std::vector<NodeDraft>& main = draft_.graph.nodes;
  return std::less_equal()(main.data(), &node) && std::less()(&node, main.data() + main.size());
}

TensorDraft* DraftIndex::initializer(const std::string& name) const { return entry(name).initializer; }

TensorDraft* DraftIndex::float_initializer(const std::string& name) const {
  TensorDraft* tensor = initializer(name);
  return tensor != nullptr && is_float(tensor->dtype) && tensor->value.count() > 0 ? tensor : nullptr;
}

Tensor DraftIndex::constant(const std::string& name) const {
  const NodeDraft* copy = producer(name, {"Identity"}, 1);
  const Entry& found = entry(copy != nullptr ? copy->inputs[0] : name);
  if (found.initializer != nullptr) return found.initializer->value;
  const bool is_constant = found.producer != nullptr && is_constant_node(*found.producer);
  return is_constant ? found.producer->attributes[0].tensor.value : Tensor();
}

NodeDraft* DraftIndex::producer(const std::string& name) const { return entry(name).producer; }

NodeDraft* DraftIndex::producer(const std::string& name, std::initializer_list<std::string_view> types,
                                size_t inputs) const {
  NodeDraft* node = producer(name);
  return node != nullptr && is_node(*node, types, inputs) ? node : nullptr;
}

const std::vector<Read>& DraftIndex::reads(const std::string& name) const { return entry(name).reads; }

std::string DraftIndex::free_name(const std::string& wanted) {
  std::string name = wanted;
  while (name.empty() || !entries_.try_emplace(name).second) name = text_of(wanted, "_", ++suffixes_[wanted]);
  return name;
}

TensorDraft& DraftIndex::add_initializer(TensorDraft tensor) {
  TensorDraft& added = added_.emplace_back(std::move(tensor));
  Entry& found = entries_[added.name];
  found.initializer = &added;
  found.definitions = 1;
  return added;
}

void DraftIndex::insert_after(const NodeDraft& earlier, NodeDraft node) {
  inserted_[&earlier].push_back(std::move(node));
}

void DraftIndex::remove(const NodeDraft& node) { removed_.insert(&node); }

void DraftIndex::rewire(Read read, const std::string& name) {
  read.node->inputs.resize(std::max(read.node->inputs.size(), read.input + 1));
  read.node->inputs[read.input] = name;
  is_rewired_ = true;
}

void DraftIndex::commit() {
  if (added_.empty() && inserted_.empty() && removed_.empty() && !is_rewired_) return;
  std::ranges::move(added_, std::back_inserter(draft_.graph.initializers));
  std::vector<NodeDraft> nodes;
  for (NodeDraft& node : draft_.graph.nodes) {
    if (!removed_.contains(&node)) nodes.push_back(std::move(node));
    if (inserted_.contains(&node)) std::ranges::move(inserted_[&node], std::back_inserter(nodes));
  }
  draft_.graph.nodes = std::move(nodes);
  added_.clear();
  inserted_.clear();
  removed_.clear();
  is_rewired_ = false;
  build();
}

bool is_node(const NodeDraft& node, std::initializer_list<std::string_view> types, size_t inputs) {
  return node.domain.empty() && node.inputs.size() >= inputs && !node.outputs.empty() &&
         std::ranges::find(types, node.type) != types.end();
}

const std::string& input_name(const NodeDraft& node, size_t input) {
  static const std::string kNone;
  return input < node.inputs.size() ? node.inputs[input] : kNone;
}

}  // namespace ongrad::source
