#include "source/own_marks.h"

#include <algorithm>
#include <array>

#include "onnx/fields.h"
#include "onnx/wire.h"
#include "source/values.h"

namespace ongrad::source {
namespace {

constexpr std::array<std::string_view, 3> kLayoutNames{"same", "transposed", "folded"};

const Json::Members& section(const Json& marks, std::string_view key) {
  static const Json::Members kNone;
  return marks[key].is_object() ? marks[key].members() : kNone;
}

TensorDraft* stored_named(const DraftIndex& index, const std::string& name) {
  NodeDraft* node = index.producer(name);
  return node != nullptr && is_constant_node(*node) ? &node->attributes[0].tensor : index.initializer(name);
}

std::optional<Strings> texts_in(const Json& list) {
  std::optional<Strings> texts = list.get<Strings>();
  const auto has_nul = [](const std::string& text) { return text.find('\0') != std::string::npos; };
  return texts && std::ranges::none_of(*texts, has_nul) ? texts : std::nullopt;
}

Json marks_of(const NodeDraft& node) {
  return Json::object({{"detached", node.marks.detached_inputs},
                       {"padding_row", node.marks.padding_row},
                       {"live", node.marks.is_untrained_batch_norm}});
}

/// Of the nodes that can have marks, by their first output.
std::map<std::string, const NodeDraft*> nodes_by_output(const onnx::Document& document) {
  std::map<std::string, const NodeDraft*> nodes;
  onnx::visit_graphs(document.draft.graph, [&](const onnx::GraphDraft& graph) {
    for (const NodeDraft& node : graph.nodes) {
      if (!node.outputs.empty() && !node.was_folded) nodes.emplace(node.outputs[0], &node);
    }
  });
  return nodes;
}

bool has_marks(const NodeDraft& node) {
  return !node.marks.detached_inputs.empty() || node.marks.padding_row || node.marks.is_untrained_batch_norm;
}

Json::Members node_marks(Classified model, Classified reloaded) {
  Json::Members marks;
  const auto ours = nodes_by_output(model.document);
  for (const auto& [name, theirs] : nodes_by_output(reloaded.document)) {
    const auto own = ours.find(name);
    if (own == ours.end()) continue;
    // Saving drops training_mode. Statistics that are still new should then be live again when the file loads.
    if (theirs->marks.is_untrained_batch_norm && attribute_of(*own->second, "training_mode", int64_t{0}) != 0) continue;
    if ((has_marks(*own->second) || has_marks(*theirs)) && marks_of(*own->second) != marks_of(*theirs))
      marks.emplace_back(name, marks_of(*own->second));
  }
  return marks;
}

Json::Members tensor_marks(Classified model, Classified reloaded) {
  std::unordered_map<std::string, const StoredTensor*> ours;
  std::unordered_set<std::string> origins;
  for (const StoredTensor& stored : model.stored) {
    ours[stored.tensor.name()] = &stored;
    origins.insert(stored.provenance().origin);
  }
  std::map<std::string, Json> marks;
  const auto mark = [&](const std::string& name, std::string_view key, Json value) {
    marks.try_emplace(name, Json::object()).first->second.set(key, std::move(value));
  };
  for (const StoredTensor& theirs : reloaded.stored) {
    const std::string& name = theirs.tensor.name();
    const onnx::Provenance& found = theirs.provenance();
    if (!ours.contains(name)) {
      if (!found.origin.empty() && !origins.contains(found.origin) && found.restored != onnx::Restored::kBias)
        mark(found.origin, "as_stored", true);
      continue;
    }
    const StoredTensor& own = *ours[name];
    const onnx::Provenance& known = own.provenance();
    if (!is_float(own.variable()->dtype) || !is_float(theirs.variable()->dtype)) continue;
    if (theirs.follows() && !own.follows()) mark(name, "as_stored", true);
    // A BatchNorm that has seen data may still fold into filters that pass for new ones.
    if (found.restored == onnx::Restored::kBatchNorm && found.neutral == 0 &&
        !is_filled_with(own.variable()->read(), 0))
      mark(found.origin, "as_stored", true);
    if (own.is_parameter() != theirs.is_parameter() && !own.is_statistic && !theirs.is_statistic)
      mark(name, "trains", own.is_parameter());
    const bool is_refolded = found.has_folded_batch_norm && !known.has_folded_batch_norm;
    if (own.is_parameter() && !known.paths.empty() && !is_refolded &&
        (own.path() != theirs.path() || known.layout != found.layout)) {
      mark(name, "paths", known.paths);
      mark(name, "layout", kLayoutNames[static_cast<size_t>(known.layout)]);
    }
  }
  return {marks.begin(), marks.end()};
}

}  // namespace

Json take_own_marks(onnx::ModelDraft& draft) {
  std::string others;
  Json marks;
  for (const onnx::Field& field : onnx::fields_of(draft.other_fields)) {
    try {
      const std::string_view text = onnx::metadata_in(field.encoded(), onnx::model_field::kMetadata, kMarksKey);
      if (text.empty()) {
        others += field.encoded();
      } else {
        marks = Json::parse(text);
      }
    } catch (const Error&) {
      continue;  // A second entry of that key, beside a damaged one, would make the saved file invalid.
    }
  }
  draft.other_fields = std::move(others);
  return marks;
}

void apply_early_marks(const DraftIndex& index, const Json& marks) {
  for (const auto& [name, mark] : section(marks, "tensors")) {
    if (TensorDraft* tensor = stored_named(index, name))
      tensor->provenance.stays_as_stored = mark["as_stored"] == Json(true);
  }
  for (const auto& [port, list] : section(marks, "columns")) {
    if (std::optional<Strings> columns = texts_in(list)) index.draft().columns[port] = *std::move(columns);
  }
}

void apply_late_marks(const DraftIndex& index, const Json& marks) {
  for (const auto& [name, mark] : section(marks, "tensors")) {
    TensorDraft* tensor = stored_named(index, name);
    if (tensor == nullptr) continue;
    onnx::Provenance& provenance = tensor->provenance;
    if (const std::optional<bool> trains = mark["trains"].get<bool>()) {
      provenance.role = *trains ? onnx::Role::kParameter : onnx::Role::kConstant;
      provenance.reason = "it did not train in the model that was saved";
      provenance.is_marked = true;
    }
    const auto* const layout = std::ranges::find(kLayoutNames, mark["layout"].get<std::string>().value_or(""));
    if (std::optional<Strings> paths = texts_in(mark["paths"]); paths && layout != kLayoutNames.end()) {
      provenance.paths = *std::move(paths);
      provenance.layout = static_cast<onnx::PathLayout>(layout - kLayoutNames.begin());
    }
  }
  for (const auto& [name, mark] : section(marks, "nodes")) {
    NodeDraft* node = index.producer(name);
    if (node == nullptr) continue;
    node->marks.detached_inputs = mark["detached"].get<Ints>().value_or(Ints());
    std::erase_if(node->marks.detached_inputs,
                  [&](int64_t input) { return input < 0 || input >= std::ssize(node->inputs); });
    node->marks.padding_row = is_node(*node, {"Gather"}, 2) ? mark["padding_row"].get<int64_t>() : std::nullopt;
    node->marks.is_untrained_batch_norm = is_node(*node, {"BatchNormalization"}) && mark["live"] == Json(true);
    node->marks.is_guess = false;
  }
}

void write_own_marks(onnx::ModelDraft& file, Classified model, Classified reloaded) {
  Json::Members marks{
      {"tensors", tensor_marks(model, reloaded)}, {"nodes", node_marks(model, reloaded)}, {"columns", file.columns}};
  std::erase_if(marks, [](const Json::Member& member) { return member.second.members().empty(); });
  if (!marks.empty())
    onnx::write_metadata(file.other_fields, onnx::model_field::kMetadata, kMarksKey, Json(std::move(marks)).text());
}

}  // namespace ongrad::source
