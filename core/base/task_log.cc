#include "base/task_log.h"

#include <algorithm>
#include <atomic>
#include <chrono>

#include "base/shape.h"

namespace ongrad {

void TaskLog::run(int64_t count, int threads, TaskFunction function, const void* context) {
  using Clock = std::chrono::steady_clock;
  if (count == 0) return;
  std::atomic<Clock::rep> busy = 0;
  const auto timed = [&](int64_t task, int worker) {
    const Clock::time_point start = Clock::now();
    function(context, task, worker);
    busy += (Clock::now() - start).count();
  };
  const auto trampoline = [](const void* body, int64_t task, int worker) noexcept {
    (*static_cast<decltype(timed)*>(body))(task, worker);
  };
  const Clock::time_point start = Clock::now();
  run_tasks(count, std::clamp(cores, 1, threads), trampoline, &timed);
  tasks += count;
  parallel_seconds += std::chrono::duration<double>(Clock::now() - start).count();
  spread_seconds += std::chrono::duration<double>(Clock::duration(busy)).count() / static_cast<double>(count) *
                    static_cast<double>(ceil_div(count, threads));
}

}  // namespace ongrad
