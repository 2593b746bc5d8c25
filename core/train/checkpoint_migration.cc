// Checkpoints of release 0.1.0, which trained the file as it was stored. Resuming one keeps every value that it holds.
// What was merged starts equal and trains apart, buffers keep their values and stop training, tied weights that have
// drifted apart stay apart, and BatchNorms that were frozen or folded stay frozen.
#include <algorithm>
#include <set>

#include "model/checksums.h"
#include "model/migration.h"
#include "train/checkpoint.h"

namespace ongrad {
namespace {

bool is_restored(const StoredTensor& stored) { return stored.provenance().restored != onnx::Restored::kNo; }

bool has_restored_structure(const Model& model) {
  const auto is_split = [](const onnx::NodeDraft& node) { return !node.merged_with.empty(); };
  return std::ranges::any_of(model.stored_tensors(), is_restored) ||
         std::ranges::any_of(model.document().draft.graph.nodes, is_split);
}

/// A fit's best and last weights migrate as the present ones do.
void migrate_snapshot(const Model& model, std::string_view kind, TensorFile& file) {
  const std::string prefix = snapshot_name(kind, "");
  TensorFile snapshot;
  for (const auto& [name, tensor] : file.tensors) {
    if (name.starts_with(prefix)) snapshot.tensors[name.substr(prefix.size())] = tensor;
  }
  if (snapshot.tensors.empty()) return;
  add_restored_tensors(model, snapshot);
  for (const auto& [name, tensor] : snapshot.tensors) {
    if (file.tensors.contains(name)) file.tensors.emplace(prefix + name, tensor);
  }
}

/// Gives a weight the slots that the file has for `earlier`, or else new ones.
void add_slots(const Optimizer& optimizer, const TrainedWeight& weight, const std::string& earlier, TensorFile& file) {
  std::vector<SlotSpec> specs = optimizer.slots();
  specs.push_back({"accumulated", 0});
  for (const SlotSpec& spec : specs) {
    const auto old = file.tensors.find(slot_name(text_of(earlier, "/", spec.name)));
    file.tensors.emplace(
        slot_name(text_of(weight.name, "/", spec.name)),
        old != file.tensors.end() ? old->second : Tensor::filled(weight.variable->type(), spec.initial));
  }
}

void drop_slots(const std::string& name, TensorFile& file) {
  const std::string prefix = slot_name(name + "/");
  std::erase_if(file.tensors, [&](const auto& entry) {
    return entry.first.starts_with(prefix) && entry.first.find('/', prefix.size()) == std::string::npos;
  });
}

}  // namespace

void migrate_checkpoint(const TrainingState& training, TensorFile& file, Json& state) {
  const Model& model = *training.model;
  const TensorFile old = file;
  const uint32_t constants = constants_checksum(model, [&](const StoredTensor& stored) {
    return !old.tensors.contains(stored.tensor.name()) && !is_restored(stored);
  });
  add_restored_tensors(model, file);
  drop_values_that_follow(model, file);
  for (const char* kind : {"best", "last"}) migrate_snapshot(model, kind, file);
  if (state["constants"].as<int64_t>() == constants) state.set("constants", checksum_of_rest(model, file));
  // Recovery adds and removes nodes. The names, shapes and checksums of the tensors still tell another model.
  if (has_restored_structure(model)) state.set("structure", structure_checksum(model));
  state.set("trains_new_statistics", false);

  const auto saved = state["trained"].as<Strings>();
  const auto was_waiting = state["updater"]["is_waiting"].as<std::vector<bool>>();
  if (saved.size() != was_waiting.size()) return;
  std::map<std::string, bool> trained;  // with whether each has a gradient waiting
  for (size_t i = 0; i < saved.size(); ++i) trained[saved[i]] = was_waiting[i];
  std::map<std::string, const StoredTensor*> stored;
  for (const StoredTensor& each : model.stored_tensors()) stored[each.tensor.name()] = &each;
  std::set<std::string> own;
  for (const TrainedWeight& weight : training.updater.weights()) {
    own.insert(weight.name);
    if (trained.contains(weight.name) || !stored.contains(weight.name)) continue;
    // It is new, or a pattern now finds it by its path.
    const StoredTensor& tensor = *stored[weight.name];
    if (old.tensors.contains(weight.name) && tensor.path() == weight.name && !is_restored(tensor)) continue;
    const std::string earlier = name_before_recovery(tensor, old);
    add_slots(*training.optimizer, weight, earlier, file);
    trained[weight.name] = trained.contains(earlier) && trained[earlier];
  }
  for (const std::string& name : saved) {
    const StoredTensor* tensor = stored.contains(name) ? stored[name] : nullptr;
    const bool is_untied = tensor != nullptr && tensor->follows() && file.tensors.contains(name) &&
                           own.contains(tensor->tensor.operation->captures[0].name());
    const bool has_stopped =
        tensor != nullptr ? !tensor->is_weight() || tensor->path() != name : !file.tensors.contains(name);
    if (own.contains(name) || is_untied || !has_stopped) continue;
    trained.erase(name);
    drop_slots(name, file);
  }
  Strings names;
  std::vector<bool> is_waiting;
  for (const auto& [name, waits] : trained) {
    names.push_back(name);
    is_waiting.push_back(waits);
  }
  Json updater = state["updater"];
  updater.set("is_waiting", is_waiting);
  state.set("updater", std::move(updater));
  state.set("trained", names);
}

}  // namespace ongrad
