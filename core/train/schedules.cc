#include "train/schedules.h"

#include <cmath>
#include <limits>

#include "base/error.h"
#include "base/options.h"
#include "train/update_rules.h"

namespace ongrad {

double scheduled_rate(std::string_view options_json, int64_t time) {
  require(time >= 0, "the time is ", time, "; expected 0 or more");
  Options options(options_json, "the schedule");
  const auto number = [&](const std::string& name) {
    const std::optional<double> value = options.get<double>(name);
    require(value.has_value(), "the schedule needs a ", name);
    return checked_range(name, *value, std::numeric_limits<double>::max());
  };
  const auto kind = options.get<std::string>("kind", "constant");
  const auto elapsed = static_cast<double>(time);
  double rate = number("learning_rate");
  if (kind == "inverse_power") {
    rate /= std::pow(elapsed + 1, number("power"));
  } else if (kind == "inverse_time") {
    const double half_life = number("half_life");
    require(half_life > 0, "half_life is 0; expected more");
    rate *= half_life / (half_life + elapsed);
  } else {
    require(kind == "constant", "unknown schedule ", in_quotes(kind),
            "; expected 'constant', 'inverse_power' or 'inverse_time'");
  }
  options.finish();
  return rate;
}

}  // namespace ongrad
