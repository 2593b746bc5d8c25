#include "optimizers/schedules.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "base/error.h"
#include "base/options.h"
#include "optimizers/update_rules.h"

namespace ongrad {
namespace {

using Curve = std::function<double(double time)>;

double required(Options& options, const std::string& name, double most = std::numeric_limits<double>::max()) {
  const std::optional<double> value = options.get<double>(name);
  if (!value) fail(ErrorCode::kInvalidArgument, "the schedule needs a ", name);
  return checked_range(name, *value, most);
}

double positive(Options& options, const std::string& name) {
  const double value = required(options, name);
  require(value > 0, name, " is 0; expected more");
  return value;
}

/// Its time starts when the warm-up ends.
Curve curve_of(Options& options, double rate, double warmup) {
  const auto kind = options.get<std::string>("kind", "constant");
  if (kind == "constant") return [=](double) { return rate; };
  if (kind == "inverse_power")
    return [rate, power = required(options, "power")](double time) { return rate / std::pow(time + 1, power); };
  if (kind == "inverse_time") {
    return [rate, half_life = positive(options, "half_life")](double time) {
      return rate * (half_life / (half_life + time));
    };
  }
  if (kind == "step") {
    const double factor = checked_range("factor", options.get("factor", 0.1), 1);
    return [=, every = positive(options, "every")](double time) {
      return rate * std::pow(factor, std::floor(time / every));
    };
  }
  require(kind == "cosine" || kind == "linear", "unknown schedule ", in_quotes(kind), "; expected one of ",
          quoted_list({"constant", "cosine", "linear", "step", "inverse_power", "inverse_time"}));
  const double length = required(options, "total_steps") - warmup;
  require(length > 0, "total_steps must be more than warmup_steps");
  const double last = checked_range("final_rate", options.get("final_rate", 0.0));
  return [=, is_linear = kind == "linear"](double time) {
    const double done = std::min(time / length, 1.0);
    return last + (rate - last) * (is_linear ? 1 - done : (1 + std::cos(std::numbers::pi * done)) / 2);
  };
}

}  // namespace

RateSchedule make_schedule(std::string_view options_json) {
  Options options(options_json, "the schedule");
  const double rate = required(options, "learning_rate", kLargestSetting);
  const double warmup = checked_range("warmup_steps", options.get("warmup_steps", 0.0));
  const Curve curve = curve_of(options, rate, warmup);
  options.finish();
  return [=](int64_t steps) {
    const auto time = static_cast<double>(steps);
    return time < warmup ? rate * std::min((time + 1) / warmup, 1.0) : curve(time - warmup);
  };
}

}  // namespace ongrad
