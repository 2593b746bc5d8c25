#include "model/merging.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <set>

#include "base/error.h"
#include "model/editor.h"

namespace ongrad {
namespace {

bool is_transpose_of(const Tensor& a, const Tensor& b) {
  if (a.shape().size() != 2 || b.shape() != Shape{a.shape()[1], a.shape()[0]}) return false;
  const int64_t rows = a.shape()[0];
  const int64_t columns = a.shape()[1];
  for (int64_t i = 0; i < rows * columns; ++i) {
    if (a.number_at(i) != b.number_at(i % columns * rows + i / columns)) return false;
  }
  return true;
}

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

/// PyTorch's older exporter writes an Identity for each tensor that equals an earlier one. If that befell a parameter
/// with random values, the layers began as copies of one another, as those of a fresh nn.TransformerEncoder do.
std::set<const Variable*> weights_of_cloned_layers(const Model& model) {
  std::set<const Variable*> copied;
  bool has_clones = false;
  for (const Operation* node : model.document().operations) {
    const VariablePtr original =
        node->type == "Identity" && node->name.starts_with("Identity_") && node->output_count() == 1
            ? variable_behind(node->output())
            : nullptr;
    if (!original || original->is_constant) continue;
    copied.insert(original.get());
    has_clones |= node->output().name().find('.') != std::string::npos && !is_uniform(original->value);
  }
  return has_clones ? copied : std::set<const Variable*>();
}

void split(Editor& editor, const std::string& name) {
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

}  // namespace

Strings merged_weights(const Model& model) {
  const std::set<const Variable*> cloned = weights_of_cloned_layers(model);
  Strings names;
  for (const StoredTensor& stored : model.stored_tensors()) {
    if (!(stored.is_weight() || stored.is_merged_statistic) || stored.readers.size() < 2) continue;
    if (cloned.contains(stored.variable().get()) ||
        (is_uniform(stored.variable()->value) &&
         (stored.is_merged_statistic || !is_one_layer_used_again(stored.readers))))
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
    if (!stored.is_weight() || is_uniform(value) || std::isnan(value.number_at(0) + value.number_at(value.count() - 1)))
      continue;
    auto& alike = originals[{weight.dtype, value.count(), value.number_at(0), value.number_at(value.count() - 1)}];
    const auto is_equal = [&](const Variable* other) {
      return other->value.shape() == value.shape() &&
             std::memcmp(other->value.data(), value.data(), value.byte_size()) == 0;
    };
    const auto found = std::ranges::find_if(
        alike, [&](const Variable* other) { return is_equal(other) || is_transpose_of(value, other->value); });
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
  for (const std::string& name : names ? *names : merged_weights(*snapshot)) split(editor, name);
  return std::move(editor).finish();
}

std::shared_ptr<Model> with_tied_weights(const Model& model, const std::optional<Strings>& names) {
  const std::shared_ptr<Model> snapshot = model.copy();
  const std::vector<Duplicate> duplicates = duplicated_weights(*snapshot);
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
    editor.add_node({duplicate.is_transposed ? "Transpose" : "Identity", {duplicate.original}, {duplicate.copy}});
  }
  return std::move(editor).finish();
}

}  // namespace ongrad
