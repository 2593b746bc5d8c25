#include "model/weight_files.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "base/error.h"
#include "base/options.h"
#include "model/adapter_base.h"
#include "model/adapters.h"
#include "model/migration.h"
#include "model/patterns.h"
#include "model/state_dict.h"
#include "primitives/checks.h"
#include "records/records.h"

namespace ongrad {
namespace {

constexpr const char* kScaleKey = "ongrad.lora_scale";
constexpr const char* kColumnsKey = "ongrad.columns";

std::string scale_text(const Model& model) {
  const std::optional<double> scale = adapter_scale(model);
  return scale ? text_of(static_cast<float>(*scale)) : "";
}

bool has_nan(const Tensor& tensor) {
  if (!is_float(tensor.dtype())) return false;
  const Tensor floats = converted(tensor, DType::kFloat32);
  return std::any_of(floats.data<float>(), floats.data<float>() + floats.count(),
                     [](float x) { return std::isnan(x); });
}

/// Whether the file was saved from this model while its BatchNorms were folded, so that the filters now do their work.
bool lacks_restored_batch_norm(const Model& model, const TensorFile& file) {
  return std::ranges::any_of(model.stored_tensors(), [&](const StoredTensor& stored) {
    return stored.provenance().restored == onnx::Restored::kBatchNorm &&
           file.tensors.contains(stored.provenance().origin);
  });
}

/// A model that was saved and loaded again has its BatchNorms folded, and the filters of such a file do not fit it.
void require_no_unfolded_filters(const Model& model, const TensorFile& file) {
  const auto is_lost_statistic = [&](const auto& entry) {
    return entry.first.ends_with("running_mean") && !entry.first.starts_with(kTrainerPrefix) &&
           !model.graph().find(entry.first);
  };
  const auto is_folded = [](const StoredTensor& stored) { return stored.provenance().has_folded_batch_norm; };
  require(
      std::ranges::none_of(model.stored_tensors(), is_folded) || std::ranges::none_of(file.tensors, is_lost_statistic),
      "it holds BatchNorms that this model has folded into its layers; load it into the file that was exported");
}

void require_readable(const Model& model, const TensorFile& file, bool is_strict) {
  std::unordered_set<std::string_view> needed;
  for (const StoredTensor& stored : model.stored_tensors()) {
    needed.insert(stored.tensor.name());
    needed.insert(stored.provenance().paths.begin(), stored.provenance().paths.end());
  }
  for (const auto& [name, dtype] : file.unreadable) {
    if (!is_strict && !needed.contains(name)) continue;
    fail(ErrorCode::kInvalidModel, in_quotes(name), " has the unknown dtype ", in_quotes(dtype),
         needed.contains(name) ? "" : "; the model does not need it, so set strict to false to pass it over");
  }
}

Strings assign_from(Model& model, TensorFile file, bool is_strict) {
  require_readable(model, file, is_strict);
  const bool is_older = is_from_before_recovery(file);
  const bool was_trained_folded = is_older && lacks_restored_batch_norm(model, file);
  if (is_older) add_restored_tensors(model, file);
  if (file.is_ours()) require_no_unfolded_filters(model, file);
  std::map<std::string, Strings> columns = columns_in(file);
  if (!file.is_ours()) file = in_terms_of(model, file, is_strict);
  std::map<std::string, VariablePtr> variables;
  Strings names;
  for (const StoredTensor& stored : model.stored_tensors()) {
    const std::string& name = stored.tensor.name();
    variables[name] = stored.variable();
    if (file.tensors.contains(name)) names.push_back(name);
    if (is_strict && stored.may_change() && !file.tensors.contains(name))
      fail(ErrorCode::kUnknownName, "it lacks the ", stored.is_weight() ? "weight " : "running statistic ",
           in_quotes(file.is_ours() ? name : stored.path()));
  }
  for (const auto& [name, value] : file.tensors) {
    if (variables.contains(name)) {
      variables[name]->check_writable(value);
      if (has_nan(value)) fail(ErrorCode::kNotFinite, in_quotes(name), " holds NaN");
    } else if (!name.starts_with(kTrainerPrefix) && (is_strict || names.empty())) {
      refuse_pattern("tensor of the model", name, model.weight_names_and_paths());
    }
  }
  const std::string scale = file.metadata_at(kScaleKey);
  require(scale.empty() || !adapter_scale(model) || scale == scale_text(model), "its adapters have an alpha / rank of ",
          in_quotes(scale), ", and the model's have ", scale_text(model));
  if (is_strict) require_same_adapter_base(model, file);
  drop_values_that_follow(model, file);
  std::erase_if(variables, [&](const auto& named) { return !file.tensors.contains(named.first); });
  for (const auto& [name, variable] : variables) variable->reserve();
  for (const auto& [name, variable] : variables) variable->write(file.tensors.at(name));
  model.adopt_columns(columns);
  if (was_trained_folded) model.freeze_untrained_batch_norms();
  return names;
}

/// Weights, and also what else may change, such as running statistics and counters.
OutputSet state_matching(const Model& model, const Strings& patterns) {
  OutputSet chosen;
  for (const std::string& pattern : patterns) {
    const auto matches = [&](const std::string& name) { return matches_pattern(name, pattern); };
    const bool is_exact = bool{model.graph().find(pattern)};
    bool has_state = false;
    bool has_weight = false;
    for (const StoredTensor& stored : model.stored_tensors()) {
      const std::string& name = stored.tensor.name();
      if (is_exact ? name != pattern : !matches(name) && std::ranges::none_of(stored.provenance().paths, matches))
        continue;
      has_weight |= stored.reason.empty();
      if (stored.reason.empty() || stored.follows() || !(is_exact || stored.may_change() || stored.has_changed()))
        continue;
      has_state = true;
      chosen.insert(stored.tensor);
    }
    if (has_weight || !has_state)
      std::ranges::copy(model.stored_matching({pattern}), std::inserter(chosen, chosen.end()));
  }
  return chosen;
}

}  // namespace

std::map<std::string, Strings> columns_in(const TensorFile& file) {
  std::map<std::string, Strings> columns;
  if (!file.metadata.contains(kColumnsKey)) return columns;
  const Json ports = Json::parse(file.metadata_at(kColumnsKey));
  for (const auto& [port, names] : ports.members()) columns[port] = names.as<Strings>();
  return columns;
}

void drop_values_that_follow(const Model& model, TensorFile& file) {
  for (const StoredTensor& stored : model.stored_tensors()) {
    const auto given = file.tensors.find(stored.tensor.name());
    if (!stored.follows() || given == file.tensors.end()) continue;
    const auto original = file.tensors.find(stored.tensor.operation->captures[0].name());
    if (would_follow(*stored.tensor.operation, given->second,
                     original != file.tensors.end() ? original->second : Tensor()))
      file.tensors.erase(given);
  }
}

void write_weights_file(const Model& model, const std::string& path, TensorFile file) {
  onnx::require_no_data_file(model.document().draft, path);
  file.metadata[kRecoveryKey] = "1";
  if (adapter_scale(model)) file.metadata[kScaleKey] = scale_text(model);
  if (const auto& columns = model.document().draft.columns; !columns.empty())
    file.metadata[kColumnsKey] = Json(columns).text();
  describe_adapter_base(model, file);
  write_safetensors(path, file);
}

void save_weights(const Model& model, const std::string& path, std::string_view options_json) {
  Options options(options_json, "save_weights");
  const std::optional<Strings> patterns = options.get<Strings>("names");
  options.finish();
  const auto lock = model.graph().lock();
  TensorFile file;
  if (patterns) {
    for (const Output tensor : state_matching(model, *patterns))
      file.add(tensor.name(), tensor.operation->variable->read());
  } else {
    for (const StoredTensor& stored : model.stored_tensors()) {
      if (stored.may_change() || stored.has_changed()) file.add(stored.tensor.name(), stored.variable()->read());
    }
  }
  write_weights_file(model, path, std::move(file));
}

Strings load_weights(Model& model, const std::string& path, std::string_view options_json) {
  Options options(options_json, "load_weights", &record_named("load_weights"));
  const bool is_strict = options.value<bool>("strict");
  options.finish();
  TensorFile file = read_safetensors(path);
  const auto lock = model.graph().lock();
  try {
    return assign_from(model, std::move(file), is_strict);
  } catch (const Error& error) {
    throw error.within("cannot load " + in_quotes(path));
  }
}

}  // namespace ongrad
