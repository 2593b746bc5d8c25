// How a loop on the host gets its operands, its scratch memory and its threads.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "base/shape.h"
#include "base/task_log.h"
#include "base/thread_pool.h"

namespace ongrad {

/// Elements of simple work that are worth handing to another thread.
inline constexpr int64_t kTaskElements = 16384;

struct KernelCall {
  void* const* operands;  // the inputs, then the outputs
  std::byte* shared_scratch;
  std::byte* worker_scratch;
  size_t worker_scratch_stride;
  int threads;
  TaskLog* log = nullptr;  // while a profiler records

  template <class T>
  T* operand(size_t index) const {
    return static_cast<T*>(operands[index]);
  }

  template <class T>
  T* shared() const {
    return reinterpret_cast<T*>(shared_scratch);
  }

  /// Calls `body(task, scratch)` for each task, in parallel, with the running thread's own scratch.
  template <class Body>
  void for_each_task(int64_t tasks, const Body& body) const {
    if (tasks == 1) return body(0, worker_scratch);
    const auto with_scratch = [&](int64_t task, int worker) {
      body(task, worker_scratch + worker * worker_scratch_stride);
    };
    const auto trampoline = [](const void* context, int64_t task, int worker) noexcept {
      (*static_cast<decltype(with_scratch)*>(context))(task, worker);
    };
    if (log != nullptr) return log->run(tasks, threads, trampoline, &with_scratch);
    run_tasks(tasks, threads, trampoline, &with_scratch);
  }

  /// Calls `body(begin, end)` in parallel, on ranges that cover `count` items of `item_cost` elements each.
  template <class Body>
  void for_each_range(int64_t count, int64_t item_cost, const Body& body) const {
    const int64_t size = ceil_div(kTaskElements, std::max<int64_t>(item_cost, 1));
    for_each_task(ceil_div(count, size),
                  [&](int64_t task, std::byte*) { body(task * size, std::min(count, (task + 1) * size)); });
  }
};

}  // namespace ongrad
