#include "train/fit.h"

#include <algorithm>
#include <limits>

#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "base/options.h"
#include "data/fingerprint.h"
#include "distributed/communicator.h"

namespace ongrad {
namespace {

constexpr const char* kValidation = "validation_";
constexpr const char* kNoLabelCounts = " counts: each is ignored_label, or of a class whose weight is 0";

void record(History& history, const std::string& prefix, const Tally& tally, MetricSet metrics) {
  history.curves[prefix + "loss"].push_back(tally.loss.value());
  for (size_t i = 0; i < metrics.size(); ++i) {
    if (metrics[i]) history.curves[text_of(prefix, kMetricNames[i])].push_back(tally.metric(i));
  }
}

bool exists_on_first_rank(Communicator* communicator, const std::string& path) {
  return !made_on_first_rank(communicator, Purpose::kCheckpoint, [&] { return file_exists(path) ? path : ""; }).empty();
}

std::optional<int64_t> count_option(Options& options, const std::string& name, int64_t least) {
  const std::optional<int64_t> value = options.get<int64_t>(name);
  require(value.value_or(least) >= least, name, " is ", value.value_or(least), "; expected at least ", least);
  return value;
}

}  // namespace

Fit::Fit(std::shared_ptr<Trainer> trainer, std::shared_ptr<DataLoader> training, std::shared_ptr<DataLoader> validation,
         Options& options)
    : trainer_(std::move(trainer)),
      training_(std::move(training)),
      validation_(std::move(validation)),
      only_validates_(options.get("only_validate", false)),
      validates_(options.get("validate", false) || only_validates_ || validation_),
      skips_refused_(options.get("skip_refused", false)),
      epochs_(options.value<int64_t>("epochs")),
      batches_per_epoch_(
          count_option(options, "batches_per_epoch", 0).value_or(training_ ? training_->batch_count() : 0)),
      metrics_(metrics_named(options.get<Strings>("metrics", {}))),
      patience_(count_option(options, "patience", 1)),
      min_delta_(options.value<double>("min_delta")),
      keeps_best_(options.get("keep_best", patience_.has_value())),
      checkpoint_(options.get<std::string>("checkpoint", "")),
      checkpoint_every_(count_option(options, "checkpoint_every", 1)) {
  require(epochs_ >= 0 && epochs_ <= std::numeric_limits<int32_t>::max(), "epochs cannot be ", epochs_);
  require(!skips_refused_ || (training_ && epochs_ == 1 && checkpoint_.empty()),
          "skip_refused is for one epoch of a loader, with no checkpoint");
  require(min_delta_ >= 0, "min_delta cannot be negative");
  require(!checkpoint_every_ || !checkpoint_.empty(), "checkpoint_every needs a checkpoint path");
  require(checkpoint_.find('\0') == std::string::npos, "the checkpoint's path holds a NUL");
  for (const auto& loader : {training_, validation_}) {
    require(
        !loader || !loader->is_sharded() || trainer_->communicator() != nullptr,
        "the loader has a communicator and the trainer has none, so each rank would work alone on a part of the data");
  }
  choose_monitor(options);
  resumes_ = options.get<bool>("resume");
  options.finish();
  if (training_) row_axes_ = training_->row_axes_for(&trainer_->model());
  if (validation_) validation_row_axes_ = validation_->row_axes_for(&trainer_->model());
  if (only_validates_) {
    state_ = std::make_shared<FitState>();
    phase_ = Phase::kValidation;
  } else if (!begin_verifying()) {
    begin(resumes_);
  }
}

void Fit::choose_monitor(Options& options) {
  History example;
  record(example, "", {}, metrics_);
  if (validates_) record(example, kValidation, {}, metrics_);
  Strings names;
  for (const auto& [name, curve] : example.curves) names.push_back(name);
  monitor_ = options.get<std::string>("monitor", validates_ ? "validation_loss" : "loss");
  require(example.curves.contains(monitor_), "monitor is ", in_quotes(monitor_), "; expected one of ",
          quoted_list(names));
}

bool Fit::fingerprints_batches() const { return !training_ && trainer_->communicator() == nullptr; }

// Batches that are drawn or augmented at random differ on the same data. So it compares them only if two epochs have
// agreed, or if it would otherwise return the finished run's model without having seen one.
bool Fit::begin_verifying() {
  if (!fingerprints_batches() || resumes_ == false) return false;
  const auto lock = trainer_->lock_fit();
  const std::shared_ptr<FitState>& own = trainer_->fit_state();
  std::optional<FitState> earlier;
  if (resumes_ && !checkpoint_.empty() && !(own && own->checkpoint == checkpoint_) && file_exists(checkpoint_)) {
    earlier = fit_in_checkpoint(checkpoint_);
  } else if (own && own->is_from_checkpoint && (resumes_ || !own->is_finished)) {
    earlier = *own;
  }
  if (!earlier || !earlier->data.empty() || earlier->fingerprint == 0) return false;
  if (!earlier->is_repeatable && (earlier->epoch > 1 || earlier->epoch < epochs_)) return false;
  state_ = std::make_shared<FitState>(*std::move(earlier));
  reported_epoch_ = std::max<int64_t>(state_->epoch - 1, 0);
  phase_ = Phase::kVerifying;
  return true;
}

std::optional<Fit::Event> Fit::verify(const Batch* batch) {
  if (batch != nullptr) rows_fingerprint_ += fingerprint_of_rows(*batch);
  awaits_batch_ = !awaits_batch_ || batch != nullptr;
  if (awaits_batch_) return Event::kNeedsTrainingBatch;
  phase_ = Phase::kDone;
  require((std::exchange(rows_fingerprint_, 0) | 1) == state_->fingerprint, "the checkpoint is ", kOfOtherData);
  begin(resumes_);
  return phase_ == Phase::kDone ? std::optional(Event::kDone) : std::nullopt;
}

void Fit::begin(std::optional<bool> resumes) {
  const auto lock = trainer_->lock_fit();
  std::shared_ptr<FitState> earlier = trainer_->fit_state();
  // A file that this trainer's last fit saved has nothing that the trainer lacks.
  const bool has_other_file = !checkpoint_.empty() && exists_on_first_rank(trainer_->communicator(), checkpoint_) &&
                              !(earlier && earlier->checkpoint == checkpoint_);
  require(!has_other_file || resumes || (earlier && earlier->is_from_checkpoint), in_quotes(checkpoint_),
          " exists; set resume to true to go on from it, or to false to replace it");
  // A loader that is not sharded, among several ranks, has rows of its rank's own, which no checkpoint describes.
  const Communicator* ranks = trainer_->communicator();
  const bool is_ranks_own = ranks != nullptr && ranks->size() > 1 && training_ && !training_->is_sharded();
  DataLoader* const described_loader = is_ranks_own ? nullptr : training_.get();
  if (resumes == true && has_other_file) {
    trainer_->load_checkpoint(checkpoint_, described_loader);
    earlier = trainer_->fit_state();
  }
  const std::string data = described_loader != nullptr ? described_loader->description() : "";
  const uint64_t fingerprint = described_loader != nullptr ? described_loader->fingerprint() : 0;
  const bool goes_on = earlier && resumes.value_or(earlier->is_from_checkpoint && !earlier->is_finished);
  if (goes_on) {
    const auto described = [](const std::string& text) { return text.empty() ? "batches of the caller's own" : text; };
    require(earlier->data == data, "the fit to resume had ", described(earlier->data), ", and this one has ",
            described(data), "; set resume to false to start a new one");
    require(described_loader == nullptr || earlier->fingerprint == 0 || earlier->fingerprint == fingerprint,
            "the fit to resume is ", kOfOtherData);
    require(resumes || earlier->epoch < epochs_, "the fit to resume has done ", earlier->epoch,
            " epochs, and epochs is ", epochs_, " in all; set resume to false to start a new one");
    resume(*earlier);
  } else {
    state_ = std::make_shared<FitState>();
    state_->data = data;
    state_->is_finished = epochs_ == 0;
    if (training_) state_->first_order = training_->next_order();
    if (earlier && earlier->is_from_checkpoint && earlier->data == data)
      state_->first_order =
          std::max(state_->first_order, earlier->first_order + earlier->epoch + (earlier->batch > 0 ? 1 : 0));
  }
  if (described_loader != nullptr) state_->fingerprint = fingerprint;
  state_->checkpoint = checkpoint_;
  state_->ranking = ranking();
  phase_ = state_->is_finished ? Phase::kDone : Phase::kTraining;
  reported_epoch_ = state_->epoch;
  trainer_->fit_state() = state_;
  try {
    if (!goes_on || !has_other_file) save();  // so that the file is this run's, and a bad path is found now
  } catch (...) {
    trainer_->fit_state() = std::move(earlier);
    phase_ = Phase::kDone;
    throw;
  }
}

void Fit::resume(const FitState& earlier) {
  state_ = std::make_shared<FitState>(earlier);
  FitState& state = *state_;
  state.is_from_checkpoint = false;
  if (state.ranking != ranking()) {
    state.history.best_epoch = -1;
    state.best_weights.clear();
  }
  state.history.stopped_early = has_run_out_of_patience(state.epoch - 1);
  state.is_finished = state.history.stopped_early || state.epoch >= epochs_ || state.stopped_of_epochs == epochs_;
  if (state.is_finished) return;
  if (state.last_step == trainer_->step_count()) trainer_->restore(state.last_weights);
  state.last_weights.clear();
  state.stopped_of_epochs = -1;
}

std::string Fit::ranking() const { return keeps_best_ ? monitor_ + ", kept" : monitor_; }

bool Fit::has_run_out_of_patience(int64_t epoch) const {
  return patience_ && state_->history.best_epoch >= 0 && epoch - state_->history.best_epoch >= *patience_;
}

void Fit::require_current() const {
  require(only_validates_ || trainer_->fit_state() == state_,
          "the trainer has since begun another fit, or loaded a checkpoint");
}

void Fit::save() {
  if (checkpoint_.empty()) return;
  made_on_first_rank(trainer_->communicator(), Purpose::kCheckpoint, [&] {
    trainer_->save_checkpoint(checkpoint_, nullptr, false);
    return "";
  });
  just_saved_rate_ = trainer_->learning_rate();
}

// The host may answer a step or an epoch by setting the rate, and a resumed run would not ask it again.
void Fit::save_changed_rate() {
  if (just_saved_rate_ && just_saved_rate_ != trainer_->learning_rate()) save();
  just_saved_rate_.reset();
}

std::optional<Fit::Event> Fit::train(const Batch* batch) {
  FitState& state = *state_;
  reported_epoch_ = state.epoch;
  if (training_) {
    const uint64_t order = state.first_order + state.epoch;
    training_->skip_past(order);
    if (state.batch < training_->batch_count()) {
      training_->fill(order, state.batch, row_axes_, batch_);
      batch = &batch_;
    }
  } else if (!has_run_out_) {
    if (!std::exchange(awaits_batch_, false)) return awaits_batch_ = true, Event::kNeedsTrainingBatch;
    // A resumed fit has done these.
    if (batch != nullptr && batches_seen_ < state.batch) {
      rows_fingerprint_ += fingerprint_of_rows(*batch);
      return ++batches_seen_, awaits_batch_ = true, Event::kNeedsTrainingBatch;
    }
  }
  const StepOutcome outcome = run_step(batch);
  if (outcome.status == StepStatus::kStopped) return end_early();
  if (outcome.status == StepStatus::kNoRows) {
    if (training_) return std::nullopt;
    const bool is_alone = trainer_->communicator() == nullptr;
    require((is_alone ? batches_seen_ : state.batch) > 0, "epoch ", state.epoch + 1,
            " has no batches; an iterator serves only one epoch");
    require(!is_alone || batches_seen_ >= state.batch, "epoch ", state.epoch + 1,
            " has fewer batches than the fit to resume had done");
    batches_seen_ = 0;
    batches_per_epoch_ = state.batch;
    return std::nullopt;
  }
  state.history.step_losses.push_back(outcome.loss);
  state.tally += outcome.tally;
  ++state.batch;
  if (!training_) ++batches_seen_;
  if (batch != nullptr && fingerprints_batches()) rows_fingerprint_ += fingerprint_of_rows(*batch);
  if (checkpoint_every_ && std::ssize(state.history.step_losses) % *checkpoint_every_ == 0) save();
  return Event::kStepped;
}

std::optional<Fit::Event> Fit::validate(const Batch* batch) {
  if (!validates_) return std::nullopt;
  if (validation_) {
    batch = batches_seen_ < validation_->batch_count() ? &validation_batch_ : nullptr;
    if (batch != nullptr)
      validation_->fill(0, batches_seen_, validation_row_axes_, validation_batch_, DataLoader::Use::kValidation);
  } else if (!has_run_out_ && !std::exchange(awaits_batch_, false)) {
    return awaits_batch_ = true, Event::kNeedsValidationBatch;
  }
  const StepOutcome outcome = run_step(batch);
  if (outcome.status == StepStatus::kStopped) return end_early();
  if (outcome.status == StepStatus::kNoRows) {
    require(batches_seen_ > 0, "the validation has no batches; an iterator serves only one epoch");
    require(validated_.loss.count > 0, "no label of the ", only_validates_ ? "data" : "validation data",
            kNoLabelCounts);
    validated_.require_defined(metrics_);
    return std::nullopt;
  }
  validated_ += outcome.tally;
  ++batches_seen_;
  return Event::kValidated;
}

StepOutcome Fit::run_step(const Batch* batch) {
  const bool evaluates = phase_ == Phase::kValidation;
  try {
    if (batch != nullptr) return evaluates ? trainer_->evaluate(*batch, metrics_) : trainer_->step(*batch, metrics_);
    const StepOutcome outcome = trainer_->join_without_batch(evaluates, StepStatus::kNoRows);
    has_run_out_ = outcome.status == StepStatus::kTaken;
    return outcome;
  } catch (const Error& error) {
    if (skips_refused_ && !evaluates) {  // Its caller counts the epochs.
      const std::string place = text_of("batch ", state_->batch + 1);
      if (error.code() == ErrorCode::kNotFinite) ++state_->batch;
      throw error.within(place);
    }
    throw error.within(evaluates ? text_of("validation batch ", batches_seen_ + 1)
                                 : text_of("epoch ", state_->epoch + 1, ", batch ", state_->batch + 1));
  }
}

void Fit::track_best() {
  History& history = state_->history;
  const double score = history.curves[monitor_].back() * (is_better_when_higher(monitor_) ? -1 : 1);
  if (history.best_epoch < 0 || score < state_->best_score - min_delta_) {
    if (keeps_best_) state_->best_weights = trainer_->snapshot();
    history.best_epoch = state_->epoch;
    state_->best_score = score;
  }
  history.stopped_early = has_run_out_of_patience(state_->epoch);
}

void Fit::end_training_pass() {
  const bool has_no_steps = skips_refused_ && state_->history.step_losses.empty();
  require(state_->tally.loss.count > 0 || has_no_steps, "no label of epoch ", state_->epoch + 1, kNoLabelCounts);
  if (!has_no_steps) state_->tally.require_defined(metrics_);
  trainer_->flush();
  phase_ = Phase::kValidation;
}

void Fit::end_epoch() {
  FitState& state = *state_;
  if (validates_) record(state.history, only_validates_ ? "" : kValidation, std::exchange(validated_, {}), metrics_);
  batches_seen_ = 0;
  phase_ = only_validates_ ? Phase::kDone : Phase::kTraining;
  if (only_validates_) return;
  record(state.history, "", std::exchange(state.tally, {}), metrics_);
  state.history.curves["learning_rate"].push_back(trainer_->learning_rate());
  track_best();
  if (fingerprints_batches()) {
    const uint64_t fingerprint = std::exchange(rows_fingerprint_, 0) | 1;
    state.is_repeatable = std::exchange(state.fingerprint, fingerprint) == fingerprint;
  }
  ++state.epoch;
  state.batch = 0;
  state.history.stopped_early || state.epoch >= epochs_ ? finish() : save();
}

void Fit::finish() {
  phase_ = Phase::kDone;
  state_->is_finished = true;
  if (!state_->best_weights.empty()) {
    state_->last_weights = trainer_->snapshot();
    state_->last_step = trainer_->step_count();
    trainer_->restore(state_->best_weights);
  }
  save();
}

void Fit::abandon(const std::string& message) {
  const auto lock = trainer_->lock_fit();
  Communicator* const ranks = trainer_->communicator();
  if (std::exchange(phase_, Phase::kDone) == Phase::kDone || ranks == nullptr) return;
  std::ignore =
      failure_of([&] { ranks->fail_now(std::make_exception_ptr(Error(ErrorCode::kInvalidArgument, message))); });
}

Fit::Event Fit::advance(const Batch* batch) {
  const auto lock = trainer_->lock_fit();
  require(batch == nullptr || awaits_batch_, "the fit did not ask for a batch");
  if (phase_ == Phase::kDone) return Event::kDone;
  if (phase_ == Phase::kVerifying) {
    if (const std::optional<Event> event = verify(batch)) return *event;
  }
  require_current();
  save_changed_rate();
  if (phase_ == Phase::kTraining) {
    if (const std::optional<Event> event = train(batch)) return *event;
    end_training_pass();
  }
  if (const std::optional<Event> event = validate(batch)) return *event;
  end_epoch();
  return Event::kEpochEnded;
}

void Fit::stop() {
  const auto lock = trainer_->lock_fit();
  const Phase phase = std::exchange(phase_, Phase::kDone);
  if (phase == Phase::kDone || phase == Phase::kVerifying) return;
  require_current();
  save_changed_rate();                                                              // as the ranks that go on do
  trainer_->join_without_batch(phase == Phase::kValidation, StepStatus::kStopped);  // The other ranks stop too.
  end_early();
}

void Fit::cancel() {
  const auto lock = trainer_->lock_fit();
  const Phase phase = std::exchange(phase_, Phase::kDone);
  if (phase == Phase::kDone) return;
  was_cancelled_ = true;
  awaits_batch_ = false;
  if (phase != Phase::kVerifying && !checkpoint_.empty() && trainer_->fit_state() == state_)
    trainer_->save_checkpoint(checkpoint_, nullptr, false);
}

Fit::Event Fit::end_early() {
  phase_ = Phase::kDone;
  awaits_batch_ = false;
  if (only_validates_) return Event::kDone;
  state_->stopped_of_epochs = epochs_;
  trainer_->flush();
  finish();
  return Event::kDone;
}

Fit::Progress Fit::progress() const {
  const auto lock = trainer_->lock_fit();
  const std::vector<double>& losses = state_->history.step_losses;
  const int64_t total = std::min<int64_t>(batches_per_epoch_, std::numeric_limits<int32_t>::max()) * epochs_;
  return {reported_epoch_, std::ssize(losses), total, losses.empty() ? 0 : losses.back()};
}

std::string Fit::history_json() const {
  const auto lock = trainer_->lock_fit();
  History history = state_->history;
  if (state_->batch > 0) record(history, "", state_->tally, metrics_);
  history.curves.try_emplace("loss");
  return json_of(history);
}

std::string Fit::new_history_json() {
  const auto lock = trainer_->lock_fit();
  const auto unreported = [](const std::vector<double>& all, size_t& reported) {
    const size_t first = std::min(std::exchange(reported, all.size()), all.size());
    return std::vector(all.begin() + static_cast<int64_t>(first), all.end());
  };
  const History& all = state_->history;
  History added{{{"loss", {}}}, unreported(all.step_losses, reported_steps_), all.best_epoch, all.stopped_early};
  for (const auto& [name, curve] : all.curves) added.curves[name] = unreported(curve, reported_epochs_[name]);
  return json_of(added);
}

std::string Fit::json_of(const History& history) const {
  return Json::object({{"losses", history.curves.at("loss")},
                       {"step_losses", history.step_losses},
                       {"curves", history.curves},
                       {"best_epoch", history.best_epoch >= 0 ? Json(history.best_epoch) : Json()},
                       {"stopped_early", history.stopped_early},
                       {"cancelled", was_cancelled_},
                       {"unreached_weights", trainer_->unreached_weights()}})
      .text();
}

}  // namespace ongrad
