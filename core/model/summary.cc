#include "model/summary.h"

#include <algorithm>

#include "base/error.h"

namespace ongrad {
namespace {

using onnx::Restored;

constexpr const char* kKeepingBatchNorm =
    "export with optimize=False, or with dynamo=False and do_constant_folding=False";

/// Gathers the names under each statement, in the order in which the statements first come up.
class Facts {
 public:
  void add(const std::string& what, const std::string& name, const std::string& override = "") {
    auto fact = std::ranges::find(facts_, what, &Fact::what);
    if (fact == facts_.end()) fact = facts_.insert(fact, {what, override, {}});
    fact->names.push_back(name);
  }

  Json json() const {
    Json::List list;
    for (const Fact& fact : facts_) {
      list.push_back(Json::object({{"what", fact.what}, {"names", fact.names}}));
      if (!fact.override.empty()) list.back().set("override", fact.override);
    }
    return list;
  }

 private:
  struct Fact {
    std::string what, override;
    Strings names;
  };

  std::vector<Fact> facts_;
};

void visit_nodes(const Model& model, const std::function<void(const Operation&)>& visit) {
  for (const Operation* operation : model.document().operations) visit_nested(*operation, visit);
}

const std::string& label_of(const Operation& node) {
  return !node.marks.module.empty()                        ? node.marks.module
         : !node.name.empty() || node.output_names.empty() ? node.name
                                                           : node.output_names[0];
}

bool can_drop(const Operation& node) {
  if (node.type != "Dropout") return node.marks.input_without_dropout.has_value();
  const VariablePtr ratio = node.inputs.size() > 1 ? variable_behind(node.inputs[1]) : nullptr;
  const auto* attribute = find_attribute<float>(node.attributes, "ratio");
  return ratio && ratio->read().count() == 1 && is_float(ratio->dtype) ? ratio->read().number_at(0) != 0
                                                                       : attribute == nullptr || *attribute != 0;
}

bool is_live_in_file(const Operation& norm) {
  const auto* flag = find_attribute<int64_t>(norm.attributes, "training_mode");
  return norm.opset < 14 ? norm.output_count() > 1 : flag != nullptr && *flag != 0;
}

void add_guesses_about(const StoredTensor& stored, bool is_trained, Facts& facts) {
  const onnx::Provenance& provenance = stored.provenance();
  if (provenance.is_guess && stored.follows()) {
    facts.add("these equal another weight's transpose, so the two train as one", stored.path(),
              "with_split_weights(names)");
  } else if (provenance.is_guess && provenance.restored == Restored::kCopy && is_trained) {
    facts.add("these were equal to a weight of another layer and stored with it, and they train apart", stored.path(),
              "with_tied_weights(names)");
  }
  const auto is_in_another_module = [&](const Operation* reader) {
    return reader->marks.module != stored.readers[0]->marks.module;
  };
  if (is_trained && provenance.role == onnx::Role::kUnknown &&
      std::ranges::any_of(stored.readers, is_in_another_module))
    facts.add("several layers read each of these, and share it", stored.path(), "with_split_weights(names)");
  if (stored.is_guess && stored.is_weight() && is_trained)
    facts.add("these may be buffers, and they train", stored.path(), "freeze=names");
  if (stored.is_guess && !stored.is_parameter() && !is_trained)
    facts.add("each of these stays fixed, since " + stored.reason, stored.path(), "train=[\"*\", *names]");
  if (!is_trained || provenance.layout != onnx::PathLayout::kFolded) return;
  const bool is_recorded = provenance.role == onnx::Role::kParameter;
  for (const std::string& path : provenance.paths) {
    if (provenance.has_folded_batch_norm) {
      facts.add("the exporter folded trained BatchNorms into their layers, so each pair trains as one layer", path,
                kKeepingBatchNorm);
    } else if (is_recorded) {
      facts.add("the exporter folded these into other tensors, which train in their place", path,
                "export with optimize=False");
    }
  }
}

}  // namespace

Json recovered_facts(const Model& model) {
  Facts facts;
  for (const StoredTensor& stored : model.stored_tensors()) {
    const onnx::Provenance& provenance = stored.provenance();
    if (provenance.is_guess) continue;
    if (stored.follows()) {
      facts.add("the exporter precomputed these from a weight, and they follow it", stored.tensor.name());
    } else if (provenance.restored == Restored::kCopy && stored.may_change()) {
      facts.add("the exporter merged these with equal tensors, and they are apart again", stored.path());
    } else if (provenance.restored == Restored::kBias) {
      facts.add("the exporter dropped these biases of zeros, and they are back", stored.path());
    } else if (provenance.role == onnx::Role::kConstant && !provenance.paths.empty() && !stored.may_change()) {
      facts.add("these are buffers, which do not train", stored.path());
    }
  }
  visit_nodes(model, [&](const Operation& node) {
    const SourceMarks& marks = node.marks;
    if (!marks.detached_inputs.empty() && !marks.is_guess)
      facts.add("these nodes read a detached tensor, which gets no gradient from them", node.output().name());
    if (marks.input_without_dropout)
      facts.add("these nodes apply a drop mask, which is off in inference", node.output().name());
    if (marks.is_guess) return;
    if (marks.padding_row) facts.add("these embeddings have a padding row, which does not train", label_of(node));
    if (marks.is_untrained_batch_norm)
      facts.add("these BatchNorms were exported untrained, and they train on each batch's statistics", label_of(node));
  });
  return facts.json();
}

Json assumed_facts(const Model& model, const TrainingMode& mode, const Outputs& trained) {
  Facts facts;
  const OutputSet is_trained(trained.begin(), trained.end());
  for (const StoredTensor& stored : model.stored_tensors())
    add_guesses_about(stored, is_trained.contains(stored.tensor), facts);
  for (const std::string& path : model.document().draft.lost_parameters)
    facts.add(
        "the exporter left these parameters out, as unused, without effect or equal to others, so they do not train",
        path, "export with optimize=False");
  visit_nodes(model, [&](const Operation& node) {
    const SourceMarks& marks = node.marks;
    if (marks.padding_row && marks.is_guess && !mode.trains_padding)
      facts.add("these embeddings have one row of zeros, which is taken for padding and does not train", label_of(node),
                "train_padding=True");
    if (node.type == "Dropout" && can_drop(node) && !mode.dropout && node.inputs.size() < 3)
      facts.add("these Dropouts are in inference form, so they are off", label_of(node), "dropout=True");
    if (!marks.detached_inputs.empty() && marks.is_guess)
      facts.add("these nodes add back what they took away, so they are taken for straight-through estimators",
                node.output().name(), "export with dynamo=True, which records each detach");
    if (node.type != "BatchNormalization" || mode.live_batch_norm || is_live_in_file(node)) return;
    if (!marks.is_untrained_batch_norm || !mode.trains_new_statistics) {
      facts.add("these BatchNorms are in inference form, so they keep their statistics", label_of(node),
                "batch_norm=\"live\"");
    } else if (marks.is_guess) {
      facts.add("these BatchNorms seem never to have seen data, so they train on each batch's statistics",
                label_of(node), "batch_norm=\"frozen\"");
    }
  });
  return facts.json();
}

void require_available(const TrainingMode& mode, const std::vector<const Model*>& models) {
  if (mode.live_batch_norm != true && mode.dropout != true) return;
  bool has_batch_norm = false;
  bool has_dropout = false;
  Strings folded;
  for (const Model* model : models) {
    visit_nodes(*model, [&](const Operation& node) {
      has_batch_norm |= node.type == "BatchNormalization";
      has_dropout |= can_drop(node);
    });
    for (const StoredTensor& stored : model->stored_tensors()) {
      if (stored.provenance().has_folded_batch_norm) folded.push_back(stored.path());
    }
  }
  if (mode.live_batch_norm == true) {
    require(folded.empty(), "batch_norm is 'live', but the exporter folded trained BatchNorms into ",
            quoted_list(folded), "; to keep them, ", kKeepingBatchNorm);
    require(has_batch_norm,
            "batch_norm is 'live', but the model has no BatchNormalization node; leave the option out, or ",
            kKeepingBatchNorm);
  }
  require(mode.dropout != true || has_dropout,
          "dropout is true, but the model has no Dropout node that drops anything; leave the option out, or export the "
          "model in training mode");
}

}  // namespace ongrad
