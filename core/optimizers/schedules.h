// Learning rates that change with the step.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace ongrad {

/// The learning rate at a time, which counts epochs or steps from 0.
using RateSchedule = std::function<double(int64_t time)>;

/// The C header lists the options.
RateSchedule make_schedule(std::string_view options_json);

}  // namespace ongrad
