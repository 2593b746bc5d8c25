// An optimizer is a formula over primitives. A plan fuses it into one in-place pass over each weight.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "optimizers/schedules.h"
#include "program/value.h"

namespace ongrad {

class Options;

/// State that an optimizer keeps for each weight, in the weight's shape.
struct SlotSpec {
  std::string name;
  double initial;
  std::string initial_setting = {};  // the setting that `initial` is, if any
};

/// float64 scalars, which may differ at each step.
struct StepSettings {
  std::map<std::string, Value> numbers;
  Value step;                          // counts from 1
  std::optional<double> weight_decay;  // in place of the optimizer's own

  Value operator[](const std::string& name) const { return numbers.at(name); }
};

/// Holds settings only, so one optimizer can serve several trainers.
class Optimizer {
 public:
  /// `kind` is the name of an optimizer's record, such as "adamw".
  static std::shared_ptr<const Optimizer> create(std::string_view kind, std::string_view options_json);
  virtual ~Optimizer() = default;

  const std::string& name() const { return name_; }
  double learning_rate() const { return settings_.at("learning_rate").value; }
  /// Empty if the rate is one number.
  const std::string& schedule_options() const { return schedule_options_; }
  /// Its options but the name.
  const std::string& options_text() const { return options_text_; }
  /// The rate, or that which a schedule scales.
  double base_rate() const;

  /// The settings whose values are tensors of a graph rather than numbers.
  const std::vector<std::string>& bound_names() const { return bound_names_; }
  /// The others, as constants.
  StepSettings fixed_settings(Program& program) const;
  /// Both refuse a value outside the setting's range: the first at once, the second in each run.
  double check_setting(const std::string& name, double value) const;
  Value checked_setting(const std::string& name, Value value) const;

  /// Rules with one name give their slots one meaning.
  virtual std::string rule_name() const { return rule_name_; }
  virtual std::vector<SlotSpec> slots() const = 0;
  virtual bool has_weight_decay() const { return false; }
  /// Whether a gradient of zero changes a weight or its slots.
  virtual bool moves_without_gradient(const StepSettings&) const { return true; }
  virtual bool counts_steps() const { return false; }
  /// Returns the new weight, and replaces each of `slots` with its new value.
  virtual Value update(const StepSettings& settings, Value weight, Value gradient, Values& slots) const = 0;
  /// What a weight adds to the reported loss, for a rule that applies a penalty itself. None if nothing.
  virtual Value penalty(Value /*weight*/) const { return {}; }

 protected:
  Optimizer(Options& options, const std::string& default_name);
  /// Adds a setting that may be bound, from 0 to `most`. Returns its value, or NaN if it is bound.
  double add_setting(const std::string& name, double value, double most);

 private:
  struct Setting {
    double value, most;
  };

  std::string rule_name_, name_;
  std::vector<std::string> bound_names_;
  std::map<std::string, Setting> settings_;
  std::string schedule_options_, options_text_;
};

}  // namespace ongrad
