#include "base/thread_pool.h"

#include <gtest/gtest.h>
#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <array>
#include <atomic>
#include <limits>
#include <thread>
#include <vector>

#include "base/float_mode.h"

namespace ongrad {
namespace {

struct Tally {
  mutable std::vector<std::atomic<int>> runs;
  mutable std::array<std::atomic<int>, 8> busy = {};
  mutable std::atomic<bool> worker_was_shared = false;
};

bool runs_each_task_once(int64_t tasks, int threads) {
  const Tally tally{std::vector<std::atomic<int>>(tasks)};
  const auto count = [](const void* context, int64_t task, int worker) noexcept {
    const auto& shared = *static_cast<const Tally*>(context);
    if (++shared.busy[worker] > 1) shared.worker_was_shared = true;
    ++shared.runs[task];
    --shared.busy[worker];
  };
  run_tasks(tasks, threads, count, &tally);
  return !tally.worker_was_shared && std::ranges::all_of(tally.runs, [](const auto& runs) { return runs == 1; });
}

TEST(ThreadPool, RunsEachTaskOnce) {
  for (int round = 0; round < 3000; ++round) ASSERT_TRUE(runs_each_task_once(round % 97, 1 + round % 7));
}

TEST(ThreadPool, ServesSeveralCallersAtOnce) {
  std::atomic<int> failures = 0;
  const auto call_repeatedly = [&] {
    for (int round = 0; round < 1000; ++round) failures += runs_each_task_once(50, 3) ? 0 : 1;
  };
  std::array<std::thread, 3> callers{std::thread(call_repeatedly), std::thread(call_repeatedly),
                                     std::thread(call_repeatedly)};
  for (std::thread& caller : callers) caller.join();
  EXPECT_EQ(failures, 0);
}

// A sanitizer takes the abandoned pool for a leak.
#if !defined(ONGRAD_SANITIZED) && !defined(ONGRAD_NO_THREAD_AFTER_FORK) && !defined(_WIN32)
TEST(ThreadPool, WorksInAForkedChild) {
  ASSERT_TRUE(runs_each_task_once(100, 4));
  const pid_t child = fork();
  if (child == 0) std::exit(runs_each_task_once(100, 4) ? 0 : 1);
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}
#endif

TEST(FloatMode, FlushesDenormalsAndRestoresTheCallersMode) {
  volatile float smallest = std::numeric_limits<float>::min();
  volatile float half = 1;
  {
    const ScopedFloatMode mode;
    half = smallest / 2;
  }
  EXPECT_EQ(half, 0);
  half = smallest / 2;
  EXPECT_GT(half, 0);
}

}  // namespace
}  // namespace ongrad
