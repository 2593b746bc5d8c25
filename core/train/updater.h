// From gradients to new weights: accumulation, clipping, groups and the optimizer's rule.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "optimizers/optimizer.h"
#include "plan/runner.h"
#include "primitives/indexing.h"

namespace ongrad {

struct TrainedWeight {
  std::string name;
  VariablePtr variable;
  double rate_factor = 1;
  std::optional<double> weight_decay = {};
  std::vector<VariablePtr> slots = {};
  VariablePtr accumulated = {};  // the gradient of the batches since the last update
  VariablePtr average = {};
};

std::vector<std::string> names_of_weights(const std::vector<TrainedWeight>& weights);

class Updater {
 public:
  /// What a checkpoint needs, besides the slots and the accumulated gradients.
  struct State {
    int64_t steps = 0;
    std::string schedule;  // its options, or empty if the rate is `learning_rate`
    double learning_rate = 0;
    int64_t waiting_batches = 0;
    double waiting_count = 0;
    std::vector<bool> is_waiting;  // for each weight: whether one of those batches reached it
    bool has_average = false;      // It starts from the weights that the next update finds, until it has.
  };

  /// Options: "accumulate", "clip_norm", "clip_value", "average".
  /// `takes_mean`: whether a gradient is a mean over its count.
  Updater(std::shared_ptr<const Optimizer> optimizer, std::vector<TrainedWeight> weights, bool takes_mean,
          Options& options, const Backend& backend);

  const std::vector<TrainedWeight>& weights() const { return weights_; }
  const State& state() const { return state_; }
  void check(const State& state) const;
  /// The state has been checked, and is of the weights that it has now.
  void restore(State state);
  /// Gives a weight its slots, for `insert`.
  void equip(TrainedWeight& weight) const;
  void insert(size_t position, const std::vector<TrainedWeight>& weights);
  void set_learning_rate(double rate);

  /// One for each weight, finite, and null for one that was not reached. Updates unless it waits for more batches.
  /// `indices` is as in StepChanges.
  void take(std::span<const Tensor* const> gradients, std::span<const Tensor* const> indices, double count);
  bool keeps_average() const { return average_decay_.has_value(); }
  bool takes_sparse_rows() const { return batches_per_update_ == 1; }
  /// Updates with the batches that are waiting, if any.
  void flush();
  /// For its weights and all that it keeps of them.
  void make_room() const;
  void list_host_work(std::set<std::string>& nodes) const {
    accumulation_runner_.list_host_work(nodes);
    update_runner_.list_host_work(nodes);
  }

 private:
  /// A weight's gradient is the next argument, followed by its indices if it is sparse.
  enum class Reach { kNone, kDense, kSparse };
  using Reached = std::vector<Reach>;
  using Gradients = std::vector<SparseRows>;  // A dense one has no indices.

  static Gradients add_gradient_arguments(Trace& trace, const Reached& reached, Arguments arguments);
  /// Returns the new weight.
  Value add_update(Trace& trace, const StepSettings& settings, const TrainedWeight& weight, SparseRows gradient) const;
  None trace_accumulation(Trace& trace, const Reached& reached, Arguments arguments) const;
  None trace_update(Trace& trace, const Reached& reached, Arguments arguments) const;
  Gradients clipped(Gradients gradients) const;
  /// Fills `reached_` and `arguments_`, for the functions below.
  void arrange(std::span<const Tensor* const> gradients, std::span<const Tensor* const> indices = {});
  void run(Runner<Reached>& runner, double first, double second);
  void plan_update_after(std::span<const Tensor* const> gradients);
  void update();

  std::shared_ptr<const Optimizer> optimizer_;
  std::vector<TrainedWeight> weights_;
  bool takes_mean_;
  int64_t batches_per_update_;
  std::optional<double> clip_norm_, clip_value_, average_decay_;
  State state_;
  RateSchedule schedule_;

  Runner<Reached> accumulation_runner_, update_runner_;
  Tensor first_number_, second_number_;
  Reached reached_;
  std::vector<const Tensor*> arguments_, accumulated_;
};

}  // namespace ongrad
