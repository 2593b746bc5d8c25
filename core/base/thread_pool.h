// The one pool of worker threads that all kernels share.
#pragma once

#include <cstdint>

namespace ongrad {

/// How many threads a computation uses, the caller's included.
/// The default is ONGRAD_NUM_THREADS, or else the number of cores that this process may use.
int thread_count();
void set_thread_count(int64_t count);
/// Lowers the default, so that this many processes on the machine have no more threads than it has cores.
void share_cores_among(int processes);

using TaskFunction = void (*)(const void* context, int64_t task, int worker) noexcept;

/// Runs tasks 0 to `tasks` - 1 and returns when all are done. `worker` is below `threads`, and no two
/// tasks that run at once have the same one. If another caller has the pool, this thread does them all.
void run_tasks(int64_t tasks, int threads, TaskFunction function, const void* context);

}  // namespace ongrad
