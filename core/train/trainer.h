// Takes the steps that train a model, alone or with other ranks.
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
#include "train/step.h"
#include "train/training_state.h"

namespace ongrad {

class Communicator;
class Ranks;

/// A step is a transaction of two plans. The first finds the loss, the gradients and the new running statistics,
/// and proves them finite. Only then does the second, which cannot fail, change anything.
class Trainer {
 public:
  Trainer(std::shared_ptr<Model> model, const LossSources& sources, std::shared_ptr<const Optimizer> optimizer,
          Options& options);
  ~Trainer();

  /// From now on, each step is that of the joint batch of all ranks. Every rank must call it, before the first step.
  void set_communicator(std::shared_ptr<Communicator> communicator);
  /// Null if it trains alone.
  Communicator* communicator() const { return communicator_; }

  const Model& model() const { return *state_.model; }

  /// Gives the loss before the update. A warm step allocates nothing.
  StepOutcome step(const Batch& batch, MetricSet metrics = {});
  /// In inference mode. It changes nothing.
  StepOutcome evaluate(const Batch& batch, MetricSet metrics);
  /// Takes part in the other ranks' next step or evaluation, with no batch of its own.
  StepOutcome join_without_batch(bool evaluates, StepStatus reason);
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

  /// A copy of the model with the moving average of each weight that trains.
  std::shared_ptr<Model> averaged_model() const;

  /// Copies of what its steps change in the models, and the way back to them.
  NamedTensors snapshot() const;
  void restore(const NamedTensors& snapshot);

  /// The loader may be null. With `tells_ranks`, a failure also fails the ranks' next meeting.
  void save_checkpoint(const std::string& path, const DataLoader* loader, bool tells_ranks = true) const;
  void load_checkpoint(const std::string& path, DataLoader* loader);

  /// Held around a step and its record in the fit's state, so that no checkpoint falls between them.
  [[nodiscard]] std::unique_lock<std::recursive_mutex> lock_fit() const { return std::unique_lock(fit_mutex_); }
  /// Of the latest fit, or null.
  std::shared_ptr<FitState>& fit_state() { return state_.fit; }

 private:
  using Locks = std::pair<Graph::Lock, Graph::Lock>;

  struct LossResults {
    ResultIndex loss = 0, count = 0;  // Those of the metrics come next.
  };

  struct GradientResults {
    LossResults loss;
    std::vector<std::optional<ResultIndex>> gradients;  // for each trained weight; none if the loss does not reach it
    std::vector<std::optional<ResultIndex>> indices;    // of its rows, if its gradient is sparse
    std::vector<std::pair<VariablePtr, ResultIndex>> statistics;
  };

  /// A tensor from the host, and the type that it must have.
  struct Expectation {
    std::string subject;
    TensorType type;

    bool operator==(const Expectation&) const = default;
  };
  using Expectations = std::vector<Expectation>;

  Locks lock() const;
  /// Catches up with what loading or assigning weights has changed about the model.
  void follow_model();
  static LossResults add_loss_results(Trace& trace, const Objective::Traced& traced);
  GradientResults trace_gradients(Trace& trace, const BatchLayout& layout, Arguments arguments) const;
  LossResults trace_evaluation(Trace& trace, const BatchLayout& layout, Arguments arguments) const;
  static None trace_checks(Trace& trace, const Expectations& expectations, Arguments arguments);
  void check_statistics(const Statistics& statistics) const;
  StepOutcome outcome_in(const std::vector<Tensor>& results, const LossResults& names, double rows) const;
  uint64_t next_random_key() const;
  /// Fills `layout_` and `arguments_`.
  void arrange(const Batch& batch, MetricSet metrics);
  /// These fill `changes_`.
  StepOutcome find_gradients(const Batch& batch, MetricSet metrics);
  StepOutcome check_gradients(const Tape& tape, const NamedTensors& of_weights);
  /// `compute()` gives this rank's outcome. Returns that of all ranks, and for a step commits it.
  template <class Compute>
  StepOutcome run_step(bool evaluates, const Compute& compute);
  void commit(double count);

  TrainingState state_;
  TrainingMode mode_;
  std::optional<bool> recomputes_;
  size_t planned_weights_ = 0;  // how many trained when the gradient plans were made
  mutable std::recursive_mutex fit_mutex_;
  std::unique_ptr<Ranks> ranks_;
  std::atomic<Communicator*> communicator_ = nullptr;  // of the ranks, for those who hold no lock

  Runner<BatchLayout, GradientResults> gradient_runner_;
  Runner<BatchLayout, LossResults> evaluation_runner_;
  Runner<Expectations> checking_runner_;
  // These are kept so that a warm step allocates nothing.
  Tensor random_key_;
  BatchLayout layout_;
  std::vector<const Tensor*> arguments_;
  std::vector<Tensor> results_, checked_results_;
  StepChanges changes_;
};

}  // namespace ongrad
