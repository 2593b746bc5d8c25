#include "train/checkpoint_records.h"

#include <algorithm>

#include "base/limits.h"

namespace ongrad {
namespace {

Json record_of(const Mean& mean) { return Json::object({{"sum", mean.sum}, {"count", mean.count}}); }
Mean mean_from(const Json& record) { return {record["sum"].as<double>(), record["count"].as<double>()}; }

Json record_of(const History& history) {
  return Json::object(
      {{"curves", history.curves}, {"best_epoch", history.best_epoch}, {"stopped_early", history.stopped_early}});
}

History history_from(const Json& record) {
  History history{.curves = {},
                  .step_losses = {},
                  .best_epoch = record["best_epoch"].as<int64_t>(),
                  .stopped_early = record["stopped_early"].as<bool>()};
  for (const auto& [name, curve] : record["curves"].members()) history.curves[name] = curve.as<std::vector<double>>();
  return history;
}

}  // namespace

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
  return Json::object({{"description", position.description},
                       {"epoch", position.epoch},
                       {"batch", position.batch},
                       {"fingerprint", position.fingerprint}});
}

DataLoader::Position position_from(const Json& record) {
  return {record["description"].as<std::string>(), record["epoch"].as<uint64_t>(), record["batch"].as<int64_t>(),
          record["fingerprint"].get<uint64_t>().value_or(0)};
}

Json record_of(const FitState& fit) {
  Json tally = Json::object({{"loss", record_of(fit.tally.loss)}});
  for (size_t i = 0; i < kMeanMetrics; ++i) tally.set(kMetricNames[i], record_of(fit.tally.means[i]));
  return Json::object({{"data", fit.data},
                       {"fingerprint", fit.fingerprint},
                       {"is_repeatable", fit.is_repeatable},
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

FitState fit_from(const Json& record) {
  FitState fit;
  fit.data = record["data"].as<std::string>();
  fit.fingerprint = record["fingerprint"].get<uint64_t>().value_or(0);
  fit.is_repeatable = record["is_repeatable"].get<bool>().value_or(false);
  fit.first_order = record["first_order"].as<uint64_t>();
  fit.epoch = record["epoch"].as<int64_t>();
  fit.batch = record["batch"].as<int64_t>();
  fit.tally.loss = mean_from(record["tally"]["loss"]);
  for (size_t i = 0; i < kMeanMetrics; ++i) {
    if (const Json& mean = record["tally"][kMetricNames[i]]; !mean.is_null()) fit.tally.means[i] = mean_from(mean);
  }
  fit.history = history_from(record["history"]);
  fit.ranking = record["ranking"].as<std::string>();
  fit.best_score = record["best_score"].as<double>();
  fit.last_step = record["last_step"].as<int64_t>();
  fit.stopped_of_epochs = record["stopped_of_epochs"].as<int64_t>();
  fit.is_finished = record["is_finished"].as<bool>();
  fit.is_from_checkpoint = true;
  const auto is_count = [](int64_t number) { return number >= 0 && number <= kMaxElements; };
  require(is_count(fit.epoch) && is_count(fit.batch) && is_count(std::max<int64_t>(fit.history.best_epoch, 0)),
          "its record of the fit is not valid");
  return fit;
}

}  // namespace ongrad
