#include "train/checkpoint.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/files.h"
#include "model/checksums.h"
#include "model/migration.h"
#include "train/checkpoint_records.h"

namespace ongrad {
namespace {

constexpr const char* kStateKey = "ongrad.trainer";
constexpr const char* kStepLosses = "ongrad/step_losses";
constexpr const char* kMetricDetails = "ongrad/metrics";

using Variables = std::map<std::string, VariablePtr>;

/// What the optimizer was made with, whatever has been set since.
Json rate_of(const Optimizer& optimizer) { return Json::List{optimizer.schedule_options(), optimizer.learning_rate()}; }

Json state_in(const TensorFile& file) {
  require(file.metadata.contains(kStateKey), "it is no checkpoint; load_weights reads a file of weights alone");
  Json state = Json::parse(file.metadata_at(kStateKey));
  state.members();  // It refuses anything but an object.
  return state;
}

/// For a trainer of these weights, which the file may list in another order.
Updater::State updater_state_for(const Optimizer& optimizer, const Strings& own, const Json& state) {
  const auto rule = state["optimizer"].as<std::string>();
  require(rule == optimizer.rule_name(), "it is of another optimizer: ", in_quotes(rule), ", not ",
          in_quotes(optimizer.rule_name()));
  Updater::State updater = updater_state_from(state["updater"]);
  if (state["rate"] != rate_of(optimizer)) {  // The caller has chosen another since.
    updater.schedule = optimizer.schedule_options();
    updater.learning_rate =
        updater.schedule.empty() ? optimizer.learning_rate() : make_schedule(updater.schedule)(updater.steps);
  }
  const auto saved = state["trained"].as<Strings>();
  require(saved.size() == updater.is_waiting.size(), "it is of a trainer that trains other weights");
  std::map<std::string, bool> is_waiting;
  for (size_t i = 0; i < saved.size(); ++i) is_waiting[saved[i]] = updater.is_waiting[i];
  updater.is_waiting.clear();
  for (const std::string& name : own) updater.is_waiting.push_back(is_waiting[name]);
  return updater;
}

void add_slots(const std::vector<TrainedWeight>& weights, const Updater::State& state, Variables& variables) {
  for (const TrainedWeight& weight : weights) {
    for (const VariablePtr& slot : weight.slots) variables[slot_name(slot->name)] = slot;
    if (weight.accumulated && state.waiting_batches > 0)
      variables[slot_name(weight.accumulated->name)] = weight.accumulated;
  }
}

void check_tensors(const Variables& variables, const TensorFile& file, std::string_view cause) {
  for (const auto& [name, variable] : variables) {
    const auto found = file.tensors.find(name);
    require(found != file.tensors.end(), cause, ": it has no ", in_quotes(name));
    require(found->second.type() == variable->type(), cause, ": its ", in_quotes(name), " is ", found->second.type(),
            "; expected ", variable->type());
  }
}

void check_trained(const Strings& saved, const Strings& own) {
  for (const auto& [listed, others, verb] :
       {std::tuple(&saved, &own, "trains "), std::tuple(&own, &saved, "does not train ")}) {
    const std::set<std::string_view> known(others->begin(), others->end());
    for (const std::string& name : *listed)
      require(known.contains(name), "it is of a trainer that ", verb, in_quotes(name),
              "; load_weights takes its weights alone");
  }
}

NamedTensors snapshot_in(const TensorFile& file, std::string_view kind, const Variables& variables) {
  NamedTensors values;
  for (const auto& [name, variable] : variables) {
    const auto found = file.tensors.find(snapshot_name(kind, name));
    if (found == file.tensors.end()) continue;
    variable->check_writable(found->second);
    values.push_back({name, found->second.clone()});
  }
  return values;
}

Tensor list_of(const std::vector<double>& numbers) {
  return Tensor::copy_of({DType::kFloat64, {std::ssize(numbers)}}, numbers.data());
}

std::vector<double> numbers_in(const Tensor& list) {
  std::vector<double> numbers(list.count());
  for (int64_t i = 0; i < std::ssize(numbers); ++i) numbers[i] = list.number_at(i);
  return numbers;
}

/// Empty unless the file has them. A trainer that goes on without them would drop them from its next checkpoint.
Variables averages_in(const TensorFile& file, const std::vector<TrainedWeight>& weights,
                      const std::vector<TrainedWeight>& more) {
  Variables averages;
  const std::string prefix = snapshot_name("average", "");
  if (std::ranges::none_of(file.tensors, [&](const auto& entry) { return entry.first.starts_with(prefix); }))
    return averages;
  for (const auto* list : {&weights, &more}) {
    for (const TrainedWeight& weight : *list) {
      require(weight.average != nullptr,
              "it has a moving average of the weights; give the trainer the option average, or use load_weights");
      averages[prefix + weight.name] = weight.average;
    }
  }
  check_tensors(averages, file, "its moving average is of other weights");
  return averages;
}

std::shared_ptr<FitState> fit_in(const TensorFile& file, const Json& record, const Variables& variables) {
  if (record.is_null()) return nullptr;
  auto fit = std::make_shared<FitState>(fit_from(record));
  require(file.tensors.contains(kStepLosses), "its record of the fit is not valid");
  fit->history.step_losses = numbers_in(file.tensors.at(kStepLosses));
  if (file.tensors.contains(kMetricDetails)) fit->tally.add_details(numbers_in(file.tensors.at(kMetricDetails)));
  fit->best_weights = snapshot_in(file, "best", variables);
  fit->last_weights = snapshot_in(file, "last", variables);
  return fit;
}

DataLoader::Position position_for(const DataLoader& loader, const Json& state) {
  DataLoader::Position position;
  if (!state["loader"].is_null()) {
    position = position_from(state["loader"]);
  } else {
    require(!state["fit"].is_null(), "it was saved without a loader, so it has no position for one");
    const FitState fit = fit_from(state["fit"]);
    require(!fit.data.empty(), "it is of a fit on batches of the caller's own, or of each rank's own");
    position = {fit.data, fit.first_order + fit.epoch, fit.batch, fit.fingerprint};
  }
  require(position.description == loader.description() && position.batch >= 0, "it is of a loader with ",
          position.description, "; this one has ", loader.description());
  require(position.fingerprint == 0 || position.fingerprint == loader.fingerprint(), "it is ", kOfOtherData);
  return position;
}

void restore_from(TrainingState& training, TensorFile file, DataLoader* loader) {
  Model& model = *training.model;
  Json state = state_in(file);
  if (is_from_before_recovery(file)) migrate_checkpoint(training, file, state);
  require(state["structure"].as<int64_t>() == structure_checksum(model), "it is of another model: their nodes differ");
  Variables weights = training.model_variables(true);
  for (const StoredTensor& stored : model.stored_tensors()) {
    if (file.tensors.contains(stored.tensor.name())) weights[stored.tensor.name()] = stored.variable();
  }
  check_tensors(weights, file, "it is of another model");
  TrainingState::Untied untied = training.untied([&](Output tensor) { return file.tensors.contains(tensor.name()); });
  Strings names = training.trained_names();
  const Strings more = names_of_weights(untied.weights);
  names.insert(names.begin() + std::ssize(training.trained), more.begin(), more.end());
  check_trained(state["trained"].as<Strings>(), names);
  require(state["constants"].as<int64_t>() == checksum_of_rest(model, file),
          "it is of another model: the tensors that do not train differ");
  Updater::State updater = updater_state_for(*training.optimizer, names, state);
  Variables slots;
  for (const auto* list : {&training.updater.weights(), &std::as_const(untied.weights)})
    add_slots(*list, updater, slots);
  check_tensors(slots, file, "it is of another optimizer");
  const Variables averages = averages_in(file, training.updater.weights(), untied.weights);
  updater.has_average = !averages.empty();
  const auto seed = state["seed"].as<uint64_t>();
  const auto batches = state["batches"].as<uint64_t>();
  const std::shared_ptr<FitState> fit = fit_in(file, state["fit"], weights);
  const DataLoader::Position position = loader != nullptr ? position_for(*loader, state) : DataLoader::Position();
  std::map<std::string, Strings> columns = columns_in(file);
  for (const auto& [name, tensor] : file.tensors) {
    require(!name.starts_with(slot_name("")) || slots.contains(name) || name.ends_with("/accumulated"),
            "it is of another optimizer: this one has no ", in_quotes(name));
  }
  training.updater.check(updater);
  for (const auto& [name, variable] : weights) variable->reserve();

  training.adopt(untied);
  training.updater.restore(std::move(updater));  // the last thing that can fail
  for (const TrainedWeight& weight : training.updater.weights()) {
    if (weight.accumulated) weight.accumulated->write_zeros();
  }
  for (const auto* variables : std::initializer_list<const Variables*>{&weights, &slots, &averages}) {
    for (const auto& [name, variable] : *variables) variable->write(file.tensors.at(name));
  }
  if (state["trains_new_statistics"] == Json(false)) model.freeze_untrained_batch_norms();
  model.adopt_columns(columns);
  if (const std::optional<bool> decided = state["is_normalized"].get<bool>())
    training.objective.set_normalized(*decided);
  training.seed = seed;
  training.batches_taken = batches;
  training.fit = fit;
  if (loader != nullptr) loader->seek(position);
}

template <class Body>
auto reading_checkpoint(const std::string& path, const Body& body) {
  try {
    return body();
  } catch (const JsonError&) {
    fail(ErrorCode::kInvalidModel, "cannot load ", in_quotes(path),
         ": it is corrupted: its record of the trainer is not valid");
  } catch (const Error& error) {
    throw error.within("cannot load " + in_quotes(path));
  }
}

}  // namespace

uint32_t checksum_of_rest(const Model& model, const TensorFile& file) {
  return constants_checksum(model, [&](const StoredTensor& stored) {
    return !file.tensors.contains(stored.tensor.name()) && !stored.follows();
  });
}

TensorFile checkpoint_of(const TrainingState& training, const DataLoader* loader) {
  const Model& model = *training.model;
  Variables variables = training.model_variables(true);
  for (const StoredTensor& stored : model.stored_tensors()) {
    if (stored.has_changed()) variables[stored.tensor.name()] = stored.variable();
  }
  TensorFile file;
  for (const auto& [name, variable] : variables) file.add(name, variable->read());
  Variables slots;
  add_slots(training.updater.weights(), training.updater.state(), slots);
  for (const auto& [name, variable] : slots) file.add(name, variable->read());
  for (const TrainedWeight& weight : training.updater.weights()) {
    if (training.updater.state().has_average) file.add(snapshot_name("average", weight.name), weight.average->read());
  }
  Json state = Json::object({{"structure", structure_checksum(model)},
                             {"constants", checksum_of_rest(model, file)},
                             {"trained", training.trained_names()},
                             {"optimizer", training.optimizer->rule_name()},
                             {"rate", rate_of(*training.optimizer)},
                             {"seed", training.seed},
                             {"batches", training.batches_taken},
                             {"updater", record_of(training.updater.state())},
                             {"trains_new_statistics", model.trains_new_statistics()},
                             {"is_normalized", training.objective.is_normalized()}});
  if (loader != nullptr) state.set("loader", record_of(loader->position()));
  if (const std::shared_ptr<FitState>& fit = training.fit) {
    state.set("fit", record_of(*fit));
    file.add(kStepLosses, list_of(fit->history.step_losses));
    if (const std::vector<double> details = fit->tally.details(); !details.empty())
      file.add(kMetricDetails, list_of(details));
    for (const auto& [name, value] : fit->best_weights) file.add(snapshot_name("best", name), value);
    for (const auto& [name, value] : fit->last_weights) file.add(snapshot_name("last", name), value);
  }
  file.metadata[kStateKey] = state.text();
  return file;
}

void restore_checkpoint(TrainingState& training, TensorFile file, const std::string& path, DataLoader* loader) {
  reading_checkpoint(path, [&] { restore_from(training, std::move(file), loader); });
}

std::optional<FitState> fit_in_checkpoint(const std::string& path) {
  const TensorFile file = read_safetensors(path);
  return reading_checkpoint(path, [&] {
    const Json state = state_in(file);
    return state["fit"].is_null() ? std::nullopt : std::optional(fit_from(state["fit"]));
  });
}

}  // namespace ongrad
