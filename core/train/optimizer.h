// An optimizer is a formula over primitives. A plan fuses it into one in-place pass over each weight.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "program/value.h"

namespace ongrad {

/// State that an optimizer keeps for each weight, in the weight's shape.
struct SlotSpec {
  std::string name;
  double initial;
};

/// float64 scalars that may differ at each step.
struct StepSettings {
  Value learning_rate;
  Value step;  // counts from 1
};

/// Holds settings only, so one optimizer can serve several trainers.
class Optimizer {
 public:
  /// `kind` is "sgd", "adam", "adamw" or "rmsprop".
  static std::shared_ptr<const Optimizer> create(std::string_view kind, std::string_view options_json);
  virtual ~Optimizer() = default;

  double learning_rate() const { return learning_rate_; }
  virtual std::vector<SlotSpec> slots() const = 0;
  /// Returns the new weight, and replaces each of `slots` with its new value.
  virtual Value update(const StepSettings& settings, Value weight, Value gradient, Values& slots) const = 0;

 private:
  double learning_rate_ = 0;
};

double checked_learning_rate(double rate);

}  // namespace ongrad
