// Epochs of training and validation. The host drives it one batch at a time, so progress, cancellation and the
// host's own batches need no callback.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "train/trainer.h"

namespace ongrad {

class Fit {
 public:
  /// The values are those of the C ABI.
  enum class Event { kDone, kStepped, kValidated, kEpochEnded, kNeedsTrainingBatch, kNeedsValidationBatch };

  struct Progress {
    int64_t epoch = 0;        // from 0
    int64_t step = 0;         // batches done, over all epochs
    int64_t total_steps = 0;  // 0 while it is not known
    double loss = 0;          // of the latest step
  };

  /// Either loader may be null. The C header lists the options.
  Fit(std::shared_ptr<Trainer> trainer, std::shared_ptr<DataLoader> training, std::shared_ptr<DataLoader> validation,
      Options& options);

  /// `batch` answers an event that needs one, and null then ends that pass over the data.
  Event advance(const Batch* batch);
  /// Ends as early stopping does.
  void stop();
  /// Ends it where it is, so that it can be resumed, and saves its checkpoint. The other ranks need not call this.
  void cancel();
  /// Ends it for a failure of the host's, which any other ranks then get.
  void abandon(const std::string& message);

  Progress progress() const;
  std::string history_json() const;
  /// The same, with only the steps and the whole epochs that no earlier call of this has given.
  std::string new_history_json();

 private:
  /// Before it resumes on the host's own batches, it may go over them once, to see that they are the same.
  enum class Phase { kVerifying, kTraining, kValidation, kDone };

  void choose_monitor(Options& options);
  bool begin_verifying();
  std::optional<Event> verify(const Batch* batch);
  void begin(std::optional<bool> resumes);
  void end_training_pass();
  void resume(const FitState& earlier);
  std::string ranking() const;
  bool has_run_out_of_patience(int64_t epoch) const;
  void require_current() const;
  bool fingerprints_batches() const;
  /// Each gives nothing once its pass has ended.
  std::optional<Event> train(const Batch* batch);
  std::optional<Event> validate(const Batch* batch);
  /// With no batch, it takes part only if other ranks have some left.
  StepOutcome run_step(const Batch* batch);
  Event end_early();
  void end_epoch();
  void track_best();
  void finish();
  void save();
  void save_changed_rate();
  std::string json_of(const History& history) const;

  std::shared_ptr<Trainer> trainer_;
  std::shared_ptr<DataLoader> training_, validation_;
  bool only_validates_, validates_;
  bool skips_refused_;  // A batch that is not finite is still an error, but the fit can go on after it.
  int64_t epochs_, batches_per_epoch_;
  MetricSet metrics_;
  std::string monitor_;
  std::optional<int64_t> patience_;
  double min_delta_;
  bool keeps_best_;
  std::string checkpoint_;
  std::optional<int64_t> checkpoint_every_;
  std::optional<bool> resumes_;

  std::shared_ptr<FitState> state_;
  Phase phase_ = Phase::kTraining;
  bool awaits_batch_ = false;
  bool was_cancelled_ = false;
  bool has_run_out_ = false;       // of the caller's batches, in a pass that other ranks go on with
  int64_t batches_seen_ = 0;       // in this pass
  uint64_t rows_fingerprint_ = 0;  // of those batches, if they are the host's
  int64_t reported_epoch_ = 0;
  std::optional<double> just_saved_rate_;
  Tally validated_;
  Batch batch_, validation_batch_;
  DataLoader::RowAxes row_axes_, validation_row_axes_;
  std::map<std::string, size_t> reported_epochs_;  // of each curve, by `new_history_json`
  size_t reported_steps_ = 0;
};

}  // namespace ongrad
