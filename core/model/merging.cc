#include "model/merging.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/error.h"
#include "model/editor.h"
#include "source/names.h"
#include "source/values.h"

namespace ongrad {
namespace {

using source::is_uniform;

/// Two uses of one layer read the same weights throughout, and those are not all uniform.
bool is_one_layer_used_again(const Operations& readers) {
  return std::ranges::any_of(readers.front()->inputs, [&](Output input) {
    const VariablePtr other = variable_behind(input);
    const auto reads_it = [&](const Operation* reader) {
      return std::ranges::count(reader->inputs, other, variable_behind) > 0;
    };
    return other && !other->is_constant && std::ranges::all_of(readers, reads_it) && !is_uniform(other->value);
  });
}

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

Strings merged_weights(const Model& model) {
  if (source::exporter_of(model.document().draft) == source::Exporter::kTorchScript) return {};  // It leaves a trace.
  Strings names;
  for (const StoredTensor& stored : model.stored_tensors()) {
    if (!(stored.is_weight() || stored.is_merged_statistic) || stored.readers.size() < 2 ||
        stored.provenance().role != onnx::Role::kUnknown)
      continue;
    if (is_uniform(stored.variable()->value) &&
        (stored.is_merged_statistic || !is_one_layer_used_again(stored.readers)))
      names.push_back(stored.tensor.name());
  }
  return names;
}

std::vector<Duplicate> duplicated_weights(const Model& model) {
  // A copy and a transpose both keep the count, the first element and the last.
  std::map<std::tuple<DType, int64_t, double, double>, std::vector<const Variable*>> originals;
  std::vector<Duplicate> duplicates;
  for (const StoredTensor& stored : model.stored_tensors()) {
    const Variable& weight = *stored.variable();
    const Tensor& value = weight.value;
    if (!stored.reason.empty() || is_uniform(value) ||
        std::isnan(value.number_at(0) + value.number_at(value.count() - 1)))
      continue;
    auto& alike = originals[{weight.dtype, value.count(), value.number_at(0), value.number_at(value.count() - 1)}];
    const auto is_equal = [&](const Variable* other) { return source::is_same(other->value, value); };
    const auto found = std::ranges::find_if(
        alike, [&](const Variable* other) { return is_equal(other) || source::is_transpose_of(value, other->value); });
    if (found == alike.end()) {
      alike.push_back(&weight);
    } else {
      duplicates.push_back({weight.name, (*found)->name, !is_equal(*found)});
    }
  }
  return duplicates;
}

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
    const Tensor& value = stored.variable()->value;
    if (names && stored.is_weight() && variable_behind(original) && is_uniform(value) &&
        source::is_same(variable_behind(original)->value, value))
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
