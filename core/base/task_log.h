// For the profiler: how one kernel call divides among threads.
#pragma once

#include <cstdint>

#include "base/thread_pool.h"

namespace ongrad {

struct TaskLog {
  int cores = 1;
  int64_t tasks = 0;
  double parallel_seconds = 0;  // spent in `run`
  /// What those would be if each thread had a core of its own, and a task took as long as it does here.
  double spread_seconds = 0;

  /// As `run_tasks`, but on no more threads than there are cores, so that each task's time is its own.
  void run(int64_t count, int threads, TaskFunction function, const void* context);
};

}  // namespace ongrad
