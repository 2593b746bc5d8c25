#pragma once

#include <cstdint>
#include <string_view>

namespace ongrad {

/// The learning rate at `time`, which counts epochs or steps from 0. The options are "kind", "learning_rate", and:
///   "constant"
///   "inverse_power"  rate / (time + 1)^"power"
///   "inverse_time"   rate * "half_life" / ("half_life" + time)
double scheduled_rate(std::string_view options_json, int64_t time);

}  // namespace ongrad
