// All that a checkpoint stores and that ranks keep equal. A trainer owns one, and guards it with its locks.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "train/fit_state.h"
#include "train/objective.h"
#include "train/updater.h"

namespace ongrad {

struct TrainingState {
  /// Derived tensors that have come to stand alone, and so must train by themselves.
  struct Untied {
    Outputs tensors;
    std::vector<TrainedWeight> weights;
  };

  TrainingState(std::shared_ptr<Model> trained_model, const LossSources& sources, std::shared_ptr<const Optimizer> rule,
                Options& options);

  Strings trained_names() const { return names_of_weights(updater.weights()); }
  /// The weights and running statistics, by name. Without `includes_frozen`, only those that training can change.
  std::map<std::string, VariablePtr> model_variables(bool includes_frozen) const;

  /// Of the followers, those that are `chosen`. Each is in its original's group.
  Untied untied(const std::function<bool(Output)>& chosen) const;
  void adopt(const Untied& untied);

  const std::shared_ptr<Model> model, loss_model;
  const std::shared_ptr<const Optimizer> optimizer;
  Objective objective;
  uint64_t seed;
  const std::string options_text;  // without the seed, which the ranks take from the first, and the device
  const Backend& backend;
  Outputs trained, trained_in_loss;
  Outputs followers;  // the derived tensors whose originals train
  Updater updater;
  uint64_t batches_taken = 0;
  std::vector<bool> was_reached;  // by a gradient, for each weight; empty before the first step
  std::shared_ptr<FitState> fit;  // the latest, or null

 private:
  std::vector<TrainedWeight> trained_weights(Options& options) const;
};

}  // namespace ongrad
