// A trainer's whole state as one safetensors file. docs/checkpoints.md describes the format.
#include <algorithm>

#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/safetensors.h"
#include "distributed/communicator.h"
#include "model/checksums.h"
#include "model/weight_files.h"
#include "train/trainer.h"

namespace ongrad {
namespace {

constexpr const char* kStateKey = "ongrad.trainer";
constexpr const char* kStepLosses = "ongrad/step_losses";

std::string slot_name(const std::string& name) { return text_of(kTrainerPrefix, "slots/", name); }
std::string snapshot_name(std::string_view kind, const std::string& name) {
  return text_of(kTrainerPrefix, kind, "/", name);
}

// The keys below are the file's, and must stay.

Json record_of(const Mean& mean) { return Json::object({{"sum", mean.sum}, {"count", mean.count}}); }
Mean mean_from(const Json& record) { return {record["sum"].as<double>(), record["count"].as<double>()}; }

Json record_of(const Updater::State& state) {
  return Json::object({{"steps", state.steps},
                       {"schedule", state.schedule},
                       {"learning_rate", state.learning_rate},
                       {"waiting_batches", state.waiting_batches},
                       {"waiting_count", state.waiting_count},
                       {"is_waiting", state.is_waiting}});
}

Updater::State updater_state_from(const Json& record) {
  return {.steps = record["steps"].as<int64_t>(),
          .schedule = record["schedule"].as<std::string>(),
          .learning_rate = record["learning_rate"].as<double>(),
          .waiting_batches = record["waiting_batches"].as<int64_t>(),
          .waiting_count = record["waiting_count"].as<double>(),
          .is_waiting = record["is_waiting"].as<std::vector<bool>>()};
}

Json record_of(const DataLoader::Position& position) {
  return Json::object({{"description", position.description}, {"epoch", position.epoch}, {"batch", position.batch}});
}

DataLoader::Position position_from(const Json& record) {
  return {record["description"].as<std::string>(), record["epoch"].as<uint64_t>(), record["batch"].as<int64_t>()};
}

Json record_of(const History& history) {
  return Json::object(
      {{"curves", history.curves}, {"best_epoch", history.best_epoch}, {"stopped_early", history.stopped_early}});
}

History history_from(const Json& record) {
  History history{.curves = {}, .step_losses = {}, .best_epoch = record["best_epoch"].as<int64_t>(), .stopped_early = record["stopped_early"].as<bool>()};
  for (const auto& [name, curve] : record["curves"].members()) history.curves[name] = curve.as<std::vector<double>>();
  return history;
}

Json record_of(const FitState& fit) {
  Json tally = Json::object({{"loss", record_of(fit.tally.loss)}});
  for (size_t i = 0; i < kMetricNames.size(); ++i) tally.set(kMetricNames[i], record_of(fit.tally.metrics[i]));
  return Json::object({{"data", fit.data},
                       {"first_order", fit.first_order},
                       {"epoch", fit.epoch},
                       {"batch", fit.batch},
                       {"tally", tally},
                       {"history", record_of(fit.history)},
                       {"ranking", fit.ranking},
                       {"best_score", fit.best_score},
                       {"last_step", fit.last_step},
                       {"stopped_of_epochs", fit.stopped_of_epochs},
                       {"is_finished", fit.is_finished}});
}

std::shared_ptr<FitState> fit_from(const Json& record, const TensorFile& file) {
  auto fit = std::make_shared<FitState>();
  fit->data = record["data"].as<std::string>();
  fit->first_order = record["first_order"].as<uint64_t>();
  fit->epoch = record["epoch"].as<int64_t>();
  fit->batch = record["batch"].as<int64_t>();
  fit->tally.loss = mean_from(record["tally"]["loss"]);
  for (size_t i = 0; i < kMetricNames.size(); ++i) {
    if (const Json& mean = record["tally"][kMetricNames[i]]; !mean.is_null()) fit->tally.metrics[i] = mean_from(mean);
  }
  fit->history = history_from(record["history"]);
  fit->ranking = record["ranking"].as<std::string>();
  fit->best_score = record["best_score"].as<double>();
  fit->last_step = record["last_step"].as<int64_t>();
  fit->stopped_of_epochs = record["stopped_of_epochs"].as<int64_t>();
  fit->is_finished = record["is_finished"].as<bool>();
  fit->is_from_checkpoint = true;
  const auto is_count = [](int64_t number) { return number >= 0 && number <= kMaxElements; };
  require(is_count(fit->epoch) && is_count(fit->batch) && is_count(std::max<int64_t>(fit->history.best_epoch, 0)) &&
              file.tensors.contains(kStepLosses),
          "its record of the fit is not valid");
  const Tensor& losses = file.tensors.at(kStepLosses);
  for (int64_t i = 0; i < losses.count(); ++i) fit->history.step_losses.push_back(losses.number_at(i));
  return fit;
}

/// What the optimizer was made with, whatever has been set since.
Json rate_of(const Optimizer& optimizer) {
  return Json::List{optimizer.schedule_options(), optimizer.learning_rate()};
}

}  // namespace

/// Its callers hold the trainer's locks.
class Trainer::Checkpoint {
 public:
  static TensorFile contents(const Trainer& trainer, const DataLoader* loader) {
    const std::map<std::string, VariablePtr> weights = trainer.model_variables(true);
    TensorFile file;
    for (const auto& [name, variable] : weights) file.add(name, variable->value);
    for (const auto& [name, variable] : slots(trainer, trainer.updater_.state())) file.add(name, variable->value);
    Json state = Json::object({{"structure", structure_checksum(*trainer.model_)},
               {"constants", constants_checksum(*trainer.model_, weights)},
               {"trained", trainer.weight_names()},
               {"optimizer", trainer.optimizer_->rule_name()},
               {"rate", rate_of(*trainer.optimizer_)},
               {"seed", trainer.seed_},
               {"batches", trainer.batches_taken_},
               {"updater", record_of(trainer.updater_.state())}});
    if (loader != nullptr) state.set("loader", record_of(loader->position()));
    if (const std::shared_ptr<FitState>& fit = trainer.fit_state_) {
      state.set("fit", record_of(*fit));
      const std::vector<double>& losses = fit->history.step_losses;
      file.add(kStepLosses, Tensor::copy_of({DType::kFloat64, {std::ssize(losses)}}, losses.data()));
      for (const auto& [name, value] : fit->best_weights) file.add(snapshot_name("best", name), value);
      for (const auto& [name, value] : fit->last_weights) file.add(snapshot_name("last", name), value);
    }
    file.metadata[kStateKey] = state.text();
    return file;
  }

  static void restore(Trainer& trainer, const TensorFile& file, DataLoader* loader) {
    require(file.metadata.contains(kStateKey), "it is no checkpoint; load_weights reads a file of weights alone");
    const Json state = Json::parse(file.metadata_at(kStateKey));
    const std::map<std::string, VariablePtr> weights = trainer.model_variables(true);
    require(state["structure"].as<int64_t>() == structure_checksum(*trainer.model_), "it is of another model: their nodes differ");
    check_tensors(weights, file, "it is of another model");
    check_trained(state["trained"].as<Strings>(), trainer.weight_names());
    require(state["constants"].as<int64_t>() == constants_checksum(*trainer.model_, weights),
            "it is of another model: the tensors that do not train differ");
    const Updater::State updater = updater_state_for(*trainer.optimizer_, state);
    const std::map<std::string, VariablePtr> own_slots = slots(trainer, updater);
    check_tensors(own_slots, file, "it is of another optimizer");
    const auto seed = state["seed"].as<uint64_t>();
    const auto batches = state["batches"].as<uint64_t>();
    const std::shared_ptr<FitState> fit = state["fit"].is_null() ? nullptr : fit_from(state["fit"], file);
    if (fit) fit->best_weights = snapshot_in(file, "best", trainer);
    if (fit) fit->last_weights = snapshot_in(file, "last", trainer);
    const DataLoader::Position position = loader != nullptr ? position_for(*loader, state) : DataLoader::Position();
    for (const auto& [name, tensor] : file.tensors) {
      require(!name.starts_with(slot_name("")) || own_slots.contains(name) || name.ends_with("/accumulated"),
              "it is of another optimizer: this one has no ", in_quotes(name));
    }

    trainer.updater_.restore(updater);  // the last thing that can be refused
    for (const TrainedWeight& weight : trainer.updater_.weights()) {
      if (weight.accumulated)
        std::fill_n(weight.accumulated->value.data(), weight.accumulated->value.byte_size(), std::byte{});
    }
    for (const auto* variables : {&weights, &own_slots}) {
      for (const auto& [name, variable] : *variables) variable->assign(file.tensors.at(name));
    }
    trainer.seed_ = seed;
    trainer.batches_taken_ = batches;
    trainer.fit_state_ = fit;
    if (loader != nullptr) loader->seek(position);
  }

 private:
  static Updater::State updater_state_for(const Optimizer& optimizer, const Json& state) {
    const auto rule = state["optimizer"].as<std::string>();
    require(rule == optimizer.rule_name(), "it is of another optimizer: ", in_quotes(rule), ", not ",
            in_quotes(optimizer.rule_name()));
    Updater::State updater = updater_state_from(state["updater"]);
    if (state["rate"] != rate_of(optimizer)) {  // The caller has chosen another since.
      updater.schedule = optimizer.schedule_options();
      updater.learning_rate =
          updater.schedule.empty() ? optimizer.learning_rate() : make_schedule(updater.schedule)(updater.steps);
    }
    return updater;
  }

  static std::map<std::string, VariablePtr> slots(const Trainer& trainer, const Updater::State& state) {
    std::map<std::string, VariablePtr> variables;
    for (const TrainedWeight& weight : trainer.updater_.weights()) {
      for (const VariablePtr& slot : weight.slots) variables[slot_name(slot->name)] = slot;
      if (weight.accumulated && state.waiting_batches > 0)
        variables[slot_name(weight.accumulated->name)] = weight.accumulated;
    }
    return variables;
  }

  static void check_tensors(const std::map<std::string, VariablePtr>& variables, const TensorFile& file,
                            std::string_view cause) {
    for (const auto& [name, variable] : variables) {
      const auto found = file.tensors.find(name);
      require(found != file.tensors.end(), cause, ": it has no ", in_quotes(name));
      require(found->second.type() == variable->value.type(), cause, ": its ", in_quotes(name), " is ",
              found->second.type(), "; expected ", variable->value.type());
    }
  }

  static void check_trained(const Strings& saved, const Strings& own) {
    const auto [theirs, ours] = std::ranges::mismatch(saved, own);
    if (theirs == saved.end() && ours == own.end()) return;
    const bool is_theirs = theirs != saved.end() && std::ranges::count(own, *theirs) == 0;
    fail(ErrorCode::kInvalidArgument, "it is of a trainer that ",
         is_theirs || ours == own.end() ? "trains " : "does not train ",
         in_quotes(is_theirs || ours == own.end() ? *theirs : *ours), "; load_weights takes its weights alone");
  }

  static NamedTensors snapshot_in(const TensorFile& file, std::string_view kind, const Trainer& trainer) {
    NamedTensors values;
    for (const auto& [name, variable] : trainer.model_variables(false)) {
      const auto found = file.tensors.find(snapshot_name(kind, name));
      if (found == file.tensors.end()) continue;
      variable->check_assignable(found->second);
      values.push_back({name, found->second.clone()});
    }
    return values;
  }

  static DataLoader::Position position_for(const DataLoader& loader, const Json& state) {
    DataLoader::Position position;
    if (!state["loader"].is_null()) {
      position = position_from(state["loader"]);
    } else {
      require(!state["fit"].is_null(), "it was saved without a loader, so it has no position for one");
      const Json& fit = state["fit"];
      require(!fit["data"].as<std::string>().empty(),
              "it is of a fit on batches of the caller's own, or of each rank's own");
      position = {fit["data"].as<std::string>(), fit["first_order"].as<uint64_t>() + fit["epoch"].as<uint64_t>(), fit["batch"].as<int64_t>()};
    }
    require(position.description == loader.description() && position.batch >= 0, "it is of a loader with ",
            position.description, "; this one has ", loader.description());
    return position;
  }
};

void Trainer::save_checkpoint(const std::string& path, const DataLoader* loader) const {
  const auto fit_lock = lock_fit();
  const Locks locks = lock();
  if (communicator() == nullptr || communicator()->rank() == 0)
    write_safetensors(path, Checkpoint::contents(*this, loader));
}

void Trainer::load_checkpoint(const std::string& path, DataLoader* loader) {
  const TensorFile file = decode_safetensors(
      made_on_first_rank(communicator(), Purpose::kCheckpoint, [&] { return read_file(path); }), path);
  const auto fit_lock = lock_fit();
  const Locks locks = lock();
  try {
    Checkpoint::restore(*this, file, loader);
  } catch (const JsonError&) {
    fail(ErrorCode::kInvalidModel, "cannot load ", in_quotes(path),
         ": it is corrupted: its record of the trainer is not valid");
  } catch (const Error& error) {
    throw error.within("cannot load " + in_quotes(path));
  }
}

}  // namespace ongrad
