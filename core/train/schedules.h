#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace ongrad {

/// The learning rate at a time, which counts epochs or steps from 0.
using RateSchedule = std::function<double(int64_t time)>;

/// The options are "kind", "learning_rate", and:
///   "constant"
///   "inverse_power"  rate / (time + 1)^"power"
///   "inverse_time"   rate * "half_life" / ("half_life" + time)
RateSchedule make_schedule(std::string_view options_json);

}  // namespace ongrad
