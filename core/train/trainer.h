#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/model.h"
#include "plan/runner.h"
#include "train/fit_state.h"
#include "train/objective.h"
#include "train/updater.h"

namespace ongrad {

class Communicator;

/// A step is a transaction of two plans. The first finds the loss, the gradients and the new running statistics,
/// and proves them finite. Only then does the second, which cannot fail, change anything.
class Trainer {
 public:
  /// With several ranks, a step is taken if any has rows for it, and none has stopped its fit.
  enum class Turn { kTaken, kEmptyBatch, kNoRows, kStopped };

  struct Outcome {
    double loss = 0;
    Tally tally = {};
    double rows = 0;
    Turn turn = Turn::kTaken;
  };

  /// Options: those of Objective and Updater, "train", "freeze", "groups", "batch_norm",
  /// "dropout", "train_padding" and "seed".
  Trainer(std::shared_ptr<Model> model, const Guides& guides, std::shared_ptr<const Optimizer> optimizer,
          Options& options);
  ~Trainer();

  /// From now on, each step is that of the joint batch of all ranks. Every rank must call it, before the first step.
  void set_communicator(std::shared_ptr<Communicator> communicator);
  /// Null if it trains alone.
  Communicator* communicator() const { return communicator_; }

  const Model& model() const { return *model_; }

  /// Gives the loss before the update. A warm step allocates nothing.
  Outcome step(const Batch& batch, MetricSet metrics = {});
  /// In inference mode. It changes nothing.
  Outcome evaluate(const Batch& batch, MetricSet metrics);
  /// Takes part in the other ranks' next step or evaluation, with no batch of its own.
  Outcome sit_out(bool evaluates, Turn reason);
  /// Updates with the batches that have accumulated, if any.
  void flush();

  /// A tape for what it trains, in its mode and with the random numbers of its next step.
  std::shared_ptr<Tape> forward(const NamedTensors& feeds);
  /// A step from the gradients of the tape's outputs, or from those of the weights.
  void apply(const Tape& tape, const NamedTensors& gradients);

  Strings weight_names() const;
  /// As JSON: how much it trains, what the loss reads, and what was recovered and assumed of the source model.
  std::string summary() const;
  /// Those that none of its steps had a gradient for. Empty before the first.
  Strings unreached_weights() const;
  int64_t step_count() const;
  /// The rate of the next step. Setting it ends any schedule.
  double learning_rate() const;
  void set_learning_rate(double rate);

  /// Copies of the optimizer's slots, named "<weight>/<slot>".
  NamedTensors slots() const;
  /// Sets any of them, or none if one does not fit.
  void set_slots(const NamedTensors& values);

  /// Copies of what its steps change in the models, and the way back to them.
  NamedTensors snapshot() const;
  void restore(const NamedTensors& snapshot);

  /// The loader may be null. With `tells_ranks`, a failure also fails the ranks' next meeting.
  void save_checkpoint(const std::string& path, const DataLoader* loader, bool tells_ranks = true) const;
  void load_checkpoint(const std::string& path, DataLoader* loader);

  /// Held around a step and its record in the fit's state, so that no checkpoint falls between them.
  [[nodiscard]] std::unique_lock<std::recursive_mutex> lock_fit() const { return std::unique_lock(fit_mutex_); }
  /// Of the latest fit, or null.
  std::shared_ptr<FitState>& fit_state() { return fit_state_; }

 private:
  class Checkpoint;
  class Ranks;
  using Locks = std::pair<std::unique_lock<std::mutex>, std::unique_lock<std::mutex>>;

  /// Derived tensors that have come to stand alone, and so must train by themselves.
  struct Untied {
    Outputs tensors;
    std::vector<TrainedWeight> weights;
  };

  Locks lock() const { return model_->graph().lock_with((loss_model_ ? loss_model_ : model_)->graph()); }
  std::vector<TrainedWeight> trained_weights(Options& options) const;
  Strings trained_names() const { return names_of_weights(updater_.weights()); }
  /// Of the derived tensors whose originals it trains, those that are `chosen`. Each is in its original's group.
  Untied untied(const std::function<bool(Output)>& chosen) const;
  void adopt(const Untied& untied);
  /// Catches up with what loading or assigning weights has changed about the model.
  void follow_model();
  void decide_normalization(std::optional<bool> is_normalized);
  void trace_gradients(Trace& trace, Runner::Arguments arguments) const;
  void check_statistics(const Statistics& statistics) const;
  static Outcome outcome_in(const std::vector<Tensor>& results, MetricSet metrics, double rows);
  uint64_t next_random_key() const;
  /// Fills `gradients_` and `new_statistics_`.
  Outcome find_gradients(const Batch& batch, MetricSet metrics);
  Outcome check_gradients(const Tape& tape, const NamedTensors& of_weights);
  /// `compute()` gives this rank's outcome. Returns that of all ranks, and for a step commits it.
  template <class Compute>
  Outcome take_turn(bool evaluates, const Compute& compute);
  void commit(double count);
  /// The weights and running statistics, by name. Without `includes_frozen`, only those that it can change.
  std::map<std::string, VariablePtr> model_variables(bool includes_frozen) const;

  std::shared_ptr<Model> model_, loss_model_;
  std::shared_ptr<const Optimizer> optimizer_;
  Objective objective_;
  TrainingMode mode_;
  uint64_t seed_;
  std::string options_text_;  // without the seed, which the ranks take from the first
  Outputs trained_, trained_in_loss_;
  Outputs followers_;  // of those that it trains
  Updater updater_;
  uint64_t batches_taken_ = 0;
  std::vector<bool> was_reached_;  // empty before the first step
  mutable std::recursive_mutex fit_mutex_;
  std::shared_ptr<FitState> fit_state_;
  std::unique_ptr<Ranks> ranks_;
  std::atomic<Communicator*> communicator_ = nullptr;  // of the ranks, for those who hold no lock

  Runner gradient_runner_, evaluation_runner_, checking_runner_;
  Strings checked_;  // what the arguments of the checking runner are
  Tensor random_key_;
  std::vector<const Tensor*> arguments_, gradients_;
  std::vector<std::pair<Variable*, const Tensor*>> new_statistics_;
  std::vector<Tensor> checked_results_;
  std::vector<Tensor> results_;  // the loss, its count, the metrics, the gradients, then the statistics
};

}  // namespace ongrad
