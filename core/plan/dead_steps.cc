// Drops the steps whose results nothing reads.
#include <algorithm>

#include "plan/passes.h"

namespace ongrad {

void remove_dead_steps(Schedule& schedule) {
  std::vector<bool> is_read(schedule.buffers.size());
  const auto is_needed = [&](const Location& output) {
    return is_read[output.buffer] || schedule.buffers[output.buffer].home != Buffer::Home::kArena;
  };
  std::vector<Step> live;
  for (auto step = schedule.steps.rbegin(); step != schedule.steps.rend(); ++step) {
    if (std::ranges::none_of(step->outputs, is_needed)) continue;
    for (const Location& input : step->inputs) is_read[input.buffer] = true;
    live.push_back(std::move(*step));
  }
  std::ranges::reverse(live);
  schedule.steps = std::move(live);
}

}  // namespace ongrad
