#include "train/schedules.h"

#include <cmath>
#include <limits>

#include "base/error.h"
#include "base/options.h"
#include "train/update_rules.h"

namespace ongrad {

RateSchedule make_schedule(std::string_view options_json) {
  Options options(options_json, "the schedule");
  const auto number = [&](const std::string& name, double most = std::numeric_limits<double>::max()) {
    const std::optional<double> value = options.get<double>(name);
    require(value.has_value(), "the schedule needs a ", name);
    return checked_range(name, *value, most);
  };
  const auto kind = options.get<std::string>("kind", "constant");
  const double rate = number("learning_rate", kLargestSetting);
  RateSchedule schedule = [rate](int64_t) { return rate; };
  if (kind == "inverse_power") {
    schedule = [rate, power = number("power")](int64_t time) {
      return rate / std::pow(static_cast<double>(time) + 1, power);
    };
  } else if (kind == "inverse_time") {
    const double half_life = number("half_life");
    require(half_life > 0, "half_life is 0; expected more");
    schedule = [rate, half_life](int64_t time) { return rate * (half_life / (half_life + static_cast<double>(time))); };
  } else {
    require(kind == "constant", "unknown schedule ", in_quotes(kind),
            "; expected 'constant', 'inverse_power' or 'inverse_time'");
  }
  options.finish();
  return schedule;
}

}  // namespace ongrad
