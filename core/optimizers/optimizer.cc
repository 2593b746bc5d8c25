#include "optimizers/optimizer.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/error.h"
#include "base/options.h"
#include "optimizers/update_rules.h"
#include "primitives/checks.h"
#include "primitives/elementwise.h"
#include "program/program.h"
#include "records/records.h"

namespace ongrad {

Optimizer::Optimizer(Options& options, const std::string& default_name)
    : rule_name_(default_name),
      name_(options.get("name", default_name)),
      bound_names_(options.get<std::vector<std::string>>("bound", {})),
      options_text_(options.text_without({"name"})) {
  require(!name_.empty(), "the optimizer's name is empty");
  options.get<bool>("use_locking");  // Updates always take turns.
  if (const std::optional<std::string> schedule = options.get_object("learning_rate")) {
    schedule_options_ = *schedule;
    settings_["learning_rate"] = {make_schedule(*schedule)(0), kLargestSetting};
  } else {
    add_setting("learning_rate", options.get("learning_rate", std::nan("")), kLargestSetting);
  }
}

double Optimizer::base_rate() const {
  return Options(schedule_options_, "the schedule").get("learning_rate", learning_rate());
}

double Optimizer::add_setting(const std::string& name, double value, double most) {
  Setting& setting = settings_[name] = {std::nan(""), most};
  if (std::ranges::count(bound_names_, name) > 0 || std::isnan(value)) return setting.value;
  return setting.value = check_setting(name, value);
}

double Optimizer::check_setting(const std::string& name, double value) const {
  return checked_range(name, value, settings_.at(name).most);
}

Value Optimizer::checked_setting(const std::string& name, Value value) const {
  const Value number = cast(value, DType::kFloat64);
  const double most = settings_.at(name).most;
  require_each(logical_and(less_equal(0, number), less_equal(number, most)), value, name,
               text_of("is outside 0 to ", most));
  return number;
}

StepSettings Optimizer::fixed_settings(Program& program) const {
  StepSettings fixed;
  for (const auto& [name, setting] : settings_) fixed.numbers[name] = program.scalar(DType::kFloat64, setting.value);
  return fixed;
}

std::shared_ptr<const Optimizer> Optimizer::create(std::string_view kind, std::string_view options_json) {
  Options options(options_json, "the optimizer", find_record(kind));
  std::shared_ptr<const Optimizer> optimizer = make_update_rule(kind, options);
  options.finish();
  const bool has_rate =
      !std::isnan(optimizer->learning_rate()) || std::ranges::count(optimizer->bound_names_, "learning_rate") > 0;
  require(has_rate, "the optimizer needs a learning_rate");
  for (const std::string& name : optimizer->bound_names_)
    require(optimizer->settings_.contains(name), in_quotes(name), " cannot be bound");
  return optimizer;
}

}  // namespace ongrad
