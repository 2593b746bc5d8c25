#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/model.h"
#include "plan/runner.h"
#include "train/data_loader.h"
#include "train/losses.h"
#include "train/optimizer.h"

namespace ongrad {

/// A step is a transaction of two plans. The first finds the loss, the gradients and the new running statistics,
/// and proves them finite. Only then does the second, which cannot fail, change anything.
class Trainer {
 public:
  /// Options: those of Loss, "output", "train", "batch_norm", "dropout", "seed".
  static std::shared_ptr<Trainer> create(const std::shared_ptr<Model>& model,
                                         std::shared_ptr<const Optimizer> optimizer, std::string_view options_json);
  Trainer(std::shared_ptr<Model> model, std::shared_ptr<const Optimizer> optimizer, Options& options);

  /// Returns the loss before the update. A warm step allocates nothing.
  double step(const Batch& batch);

  Strings weight_names() const;
  /// The rate of the next step. Setting it ends any schedule.
  double learning_rate() const;
  void set_learning_rate(double rate);

  /// Copies of the optimizer's slots, named "<weight>/<slot>".
  NamedTensors slots() const;
  /// Sets any of them, or none if one does not fit.
  void set_slots(const NamedTensors& values);

 private:
  struct Trained {
    Output tensor;
    std::vector<VariablePtr> slots;
  };

  void trace_gradients(Trace& trace, Runner::Arguments arguments) const;
  void trace_update(Trace& trace, Runner::Arguments arguments) const;
  Value trace_output(Tracer& tracer) const;

  std::shared_ptr<Model> model_;
  std::shared_ptr<const Optimizer> optimizer_;
  Loss loss_;
  TrainingMode mode_;
  uint64_t seed_;
  RateSchedule schedule_;
  Outputs candidates_;  // The loss reads the first of these that is a float.
  std::vector<Trained> trained_;
  uint64_t steps_taken_ = 0;

  Runner gradient_runner_, update_runner_;
  Tensor random_key_, learning_rate_, step_number_;
  Tensor no_gradient_;  // stands in for a weight that the loss does not reach
  std::vector<const Tensor*> arguments_;
  std::vector<Tensor> results_;  // the loss, the gradients, then the statistics
};

}  // namespace ongrad
