#include "edits/merging.h"

#include <algorithm>

#include "base/error.h"
#include "edits/editor.h"
#include "model/merged_weights.h"
#include "source/values.h"

namespace ongrad {
namespace {

using source::is_uniform;

void split(Editor& editor, const std::string& name) {
  for (onnx::TensorDraft& tensor : editor.graph().initializers) {
    if (tensor.name == name || tensor.provenance.follows == name) tensor.provenance.follows.clear();
  }
  const onnx::TensorDraft original = editor.stored(name);
  bool has_first_reader = false;
  const auto copy_named = [&](const std::string& wanted) {
    return onnx::TensorDraft{wanted, original.dtype, original.value.clone()};
  };
  std::vector<onnx::TensorDraft> copies;
  onnx::visit_graphs(editor.graph(), [&](onnx::GraphDraft& graph) {
    // An exporter's Identity bears the name that the weight once had.
    const auto is_copy = [&](const onnx::NodeDraft& node) {
      return &graph == &editor.graph() && node.type == "Identity" && node.inputs == Strings{name} &&
             node.outputs.size() == 1;
    };
    for (onnx::NodeDraft& node : graph.nodes) {
      if (is_copy(node)) {
        copies.push_back(copy_named(node.outputs[0]));
        continue;
      }
      for (std::string& input : node.inputs) {
        if (input == name && std::exchange(has_first_reader, true))
          input = copies.emplace_back(copy_named(editor.free_name(name))).name;
      }
    }
    std::erase_if(graph.nodes, is_copy);
  });
  for (onnx::TensorDraft& copy : copies) editor.add_initializer(std::move(copy));
}

/// Each path becomes the name of its tensor.
Strings by_name(const Model& model, Strings names_or_paths) {
  for (std::string& name : names_or_paths) {
    const auto stored = std::ranges::find(model.stored_tensors(), name, &StoredTensor::path);
    if (!model.graph().find(name) && stored != model.stored_tensors().end()) name = stored->tensor.name();
  }
  return names_or_paths;
}

}  // namespace

std::shared_ptr<Model> with_split_weights(const Model& model, const std::optional<Strings>& names) {
  const std::shared_ptr<Model> snapshot = model.copy();
  Editor editor(*snapshot);
  for (const std::string& name : names ? by_name(*snapshot, *names) : merged_weights(*snapshot)) split(editor, name);
  return std::move(editor).finish();
}

std::shared_ptr<Model> with_tied_weights(const Model& model, const std::optional<Strings>& given) {
  const std::shared_ptr<Model> snapshot = model.copy();
  const std::optional<Strings> names = given ? std::optional(by_name(*snapshot, *given)) : std::nullopt;
  std::vector<Duplicate> duplicates = duplicated_weights(*snapshot);
  for (const StoredTensor& stored : snapshot->stored_tensors()) {  // Uniform copies are tied again only by name.
    const onnx::Provenance& provenance = stored.provenance();
    const Output original =
        provenance.restored == onnx::Restored::kCopy ? snapshot->graph().find(provenance.origin) : Output();
    const Tensor& value = stored.variable()->read();
    if (names && stored.is_weight() && variable_behind(original) && is_uniform(value) &&
        source::is_same(variable_behind(original)->read(), value))
      duplicates.push_back({stored.tensor.name(), original.name(), false});
  }
  const auto concerns = [](const Duplicate& duplicate, const std::string& name) {
    return duplicate.copy == name || duplicate.original == name;
  };
  for (const std::string& name : names.value_or(Strings())) {
    require(std::ranges::any_of(duplicates, [&](const Duplicate& each) { return concerns(each, name); }),
            "no other weight equals ", in_quotes(name), " or its transpose");
  }
  Editor editor(*snapshot);
  for (const Duplicate& duplicate : duplicates) {
    if (names && std::ranges::none_of(*names, [&](const std::string& name) { return concerns(duplicate, name); }))
      continue;
    editor.stored(duplicate.original);  // Refuses one that only a subgraph can see.
    editor.remove_stored(duplicate.copy);
    for (onnx::TensorDraft& tensor :
         editor.graph().initializers) {  // Merged again, its other copies would be tied too.
      if (tensor.provenance.origin == duplicate.original && tensor.provenance.restored == onnx::Restored::kCopy)
        tensor.provenance.origin.clear();
    }
    editor.add_node({duplicate.is_transposed ? "Transpose" : "Identity", {duplicate.original}, {duplicate.copy}});
  }
  return std::move(editor).finish();
}

}  // namespace ongrad
