// From a recovered draft back to the file's own nodes and tensors, plus what has come to differ.
#include <algorithm>

#include "onnx/ports.h"
#include "source/batch_norm.h"
#include "source/own_marks.h"
#include "source/recover.h"
#include "source/values.h"

namespace ongrad::source {
namespace {

using onnx::Restored;

/// A node that applies a drop mask becomes an Identity, and what only the mask needed goes.
void turn_off_drop_masks(DraftIndex& index) {
  std::unordered_map<std::string, size_t> dropped_reads;
  Strings pending;
  const auto drop_read = [&](const std::string& name) {
    if (++dropped_reads[name] == index.reads(name).size() && !index.is_result(name)) pending.push_back(name);
  };
  for (NodeDraft* node : index.nodes()) {
    const std::optional<size_t> kept = node->marks.input_without_dropout;
    if (!kept) continue;
    drop_read(node->inputs[1 - *kept]);
    node->type = "Identity";
    node->inputs = {std::string(node->inputs[*kept])};
    node->unparsed.clear();  // Its record is that of the product.
    index.rewire({node, 0}, node->inputs[0]);
  }
  std::unordered_set<std::string> unused;
  while (!pending.empty()) {
    const std::string name = *unused.insert(std::move(pending.back())).first;
    pending.pop_back();
    const NodeDraft* node = index.producer(name);
    if (node == nullptr || node->outputs.size() != 1 || !index.is_in_main_graph(*node)) continue;
    index.remove(*node);
    std::ranges::for_each(node->inputs, drop_read);
  }
  index.commit();
  for (TensorDraft& tensor : index.draft().graph.initializers) {
    if (unused.contains(tensor.name)) tensor.provenance.restored = Restored::kParameter;  // so that it is left out
  }
}

/// Returns the names of the tensors that the file need not store.
std::unordered_set<std::string> merge_equal_copies(DraftIndex& index) {
  onnx::GraphDraft& graph = index.draft().graph;
  std::unordered_set<std::string> merged;
  std::vector<std::pair<size_t, NodeDraft>> identities;
  for (const TensorDraft& tensor : graph.initializers) {
    const onnx::Provenance& provenance = tensor.provenance;
    const std::vector<Read>& reads = index.reads(tensor.name);
    const TensorDraft* original =
        provenance.restored == Restored::kCopy ? index.initializer(provenance.origin) : nullptr;
    // One that an edit has marked, such as an adapter, would lose its mark.
    if (original != nullptr && original->dtype == tensor.dtype && tensor.unparsed.empty() &&
        is_same(original->value, tensor.value)) {
      if (provenance.identity) {
        NodeDraft node{"Identity", {original->name}, {tensor.name}, {}, provenance.identity->name};
        node.unparsed = provenance.identity->unparsed;
        identities.emplace_back(provenance.identity->position, std::move(node));
      } else if (index.is_result(tensor.name)) {
        continue;
      } else {
        for (const Read read : reads) index.rewire(read, original->name);
      }
      merged.insert(tensor.name);
    } else if (provenance.restored == Restored::kBias && !index.is_result(tensor.name) &&
               is_filled_with(tensor.value, 0)) {
      const auto is_bias = [](Read read) {
        return is_node(*read.node, {"Conv", "ConvTranspose", "Gemm"}) && read.input == 2;
      };
      if (!std::ranges::all_of(reads, is_bias)) continue;
      for (const Read read : reads) read.node->inputs.resize(2);
      merged.insert(tensor.name);
    } else if (provenance.restored != Restored::kNo && reads.empty() && !index.is_result(tensor.name)) {
      merged.insert(tensor.name);
    }
  }
  // A node that was split goes too, once it reads what its original does.
  for (const NodeDraft& node : graph.nodes) {
    const NodeDraft* original = index.producer(node.merged_with);
    const auto is_result = [&](const std::string& name) { return index.is_result(name); };
    if (original == nullptr || original->inputs != node.inputs || original->outputs.size() != node.outputs.size() ||
        std::ranges::any_of(node.outputs, is_result))
      continue;
    for (size_t i = 0; i < node.outputs.size(); ++i) {
      for (const Read read : index.reads(node.outputs[i])) index.rewire(read, original->outputs[i]);
    }
    index.remove(node);
  }
  index.commit();
  std::ranges::stable_sort(identities, {}, &std::pair<size_t, NodeDraft>::first);
  std::vector<NodeDraft> nodes;
  for (auto& [position, node] : identities) nodes.push_back(std::move(node));
  std::ranges::move(graph.nodes, std::back_inserter(nodes));
  graph.nodes = std::move(nodes);
  return merged;
}

/// The oldest files must list each initializer as an input.
void drop_initializers(onnx::GraphDraft& graph, const std::unordered_set<std::string>& dropped) {
  std::unordered_set<std::string> listed;
  for (const onnx::PortDraft& input : graph.inputs) listed.insert(input.name);
  const bool lists_them = !graph.initializers.empty() && listed.contains(graph.initializers.front().name);
  std::erase_if(graph.initializers, [&](const TensorDraft& tensor) { return dropped.contains(tensor.name); });
  std::erase_if(graph.inputs, [&](const onnx::PortDraft& input) { return dropped.contains(input.name); });
  for (const TensorDraft& tensor : graph.initializers) {
    if (lists_them && tensor.provenance.restored != Restored::kNo && !listed.contains(tensor.name))
      graph.inputs.push_back(onnx::port_of(tensor.name, {tensor.dtype, tensor.value.shape()}));
  }
}

void forget_recovery(onnx::ModelDraft& draft) {
  onnx::visit_graphs(draft.graph, [](onnx::GraphDraft& graph) {
    onnx::visit_stored(graph, [](const std::string&, TensorDraft& tensor) { tensor.provenance = {}; });
    for (NodeDraft& node : graph.nodes) {
      node.marks = {};
      node.is_recorded = node.was_folded = false;
      node.merged_with.clear();
    }
  });
}

}  // namespace

onnx::ModelDraft file_form(const onnx::Document& document, const std::vector<StoredTensor>& stored) {
  onnx::ModelDraft file = document.draft;
  DraftIndex index(file);
  fold_restored_batch_norms(index);
  turn_off_drop_masks(index);
  drop_initializers(file.graph, merge_equal_copies(index));
  forget_recovery(file);
  // Training and edits change the evidence, so this loads the file on trial and marks what it would get wrong.
  const onnx::Document reloaded = onnx::link(recovered(file));
  write_own_marks(file, {document, stored}, {reloaded, classify_stored_tensors(reloaded, {})});
  return file;
}

}  // namespace ongrad::source
