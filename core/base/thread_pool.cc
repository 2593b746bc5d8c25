#include "base/thread_pool.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <string_view>
#include <thread>
#include <vector>

#if !defined(_WIN32)
#include <pthread.h>
#endif

#include "base/error.h"
#include "base/float_mode.h"
#include "base/limits.h"
#include "base/system.h"

namespace ongrad {
namespace {

/// Long enough to bridge the serial gaps within and between steps; waking a parked thread takes 30 µs.
constexpr std::chrono::microseconds kSpinBeforeParking{300};

void pause_processor() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#else
  asm volatile("yield");
#endif
}

/// Spins for a moment, then lets a thread that has no core of its own run. Returns whether `done` held.
template <class Condition>
bool spin_once(const Condition& done) {
  for (int spin = 0; spin < 256; ++spin) {
    if (done()) return true;
    pause_processor();
  }
  std::this_thread::yield();
  return false;
}

class Pool {
 public:
  ~Pool() {
    {
      const std::lock_guard lock(parking_);
      stopping_ = true;
    }
    wake_.notify_all();
    for (std::thread& worker : workers_) worker.join();
  }

  bool try_run(int64_t tasks, int threads, TaskFunction function, const void* context) {
    const std::unique_lock owner(owner_, std::try_to_lock);
    if (!owner) return false;
    start_workers(threads - 1);
    function_ = function;
    context_ = context;
    threads_ = threads;
    for (int i = 0; i < threads; ++i) {
      shares_[i].next.store(tasks * i / threads, std::memory_order_relaxed);
      shares_[i].end = tasks * (i + 1) / threads;
    }
    state_.fetch_add(kJob + kOpen);
    if (parked_.load() > 0) {
      const std::lock_guard lock(parking_);
      wake_.notify_all();
    }
    work(0);
    // Only workers that joined are waited for, so one that has no core delays nobody.
    state_.fetch_sub(kOpen);
    while (!spin_once([&] { return state_.load() % kOpen == 0; })) {
    }
    return true;
  }

 private:
  // `state_` packs the job's number, whether workers may still join it, and how many are inside.
  static constexpr uint64_t kOpen = 1 << 16;
  static constexpr uint64_t kJob = kOpen * 2;

  /// A thread starts on its own range, so that successive kernels find their data in its cache.
  struct alignas(64) Share {
    std::atomic<int64_t> next;
    int64_t end = 0;
  };

  void start_workers(int count) {
    try {
      while (std::ssize(workers_) < count) {
        workers_.emplace_back([this, index = static_cast<int>(workers_.size()) + 1] { serve(index); });
      }
    } catch (const std::exception&) {
      return;  // The threads that exist take the others' shares.
    }
  }

  void work(int worker) {
    for (int i = 0; i < threads_; ++i) {
      Share& share = shares_[(worker + i) % threads_];
      while (share.next.load(std::memory_order_relaxed) < share.end) {
        const int64_t task = share.next.fetch_add(1, std::memory_order_relaxed);
        if (task < share.end) function_(context_, task, worker);
      }
    }
  }

  void wait_for_job_after(uint64_t job, bool spin_first) {
    const auto called = [&] { return state_.load() / kJob != job || stopping_; };
    const auto deadline = std::chrono::steady_clock::now() + kSpinBeforeParking;
    while (spin_first && std::chrono::steady_clock::now() < deadline) {
      if (spin_once(called)) return;
    }
    std::unique_lock lock(parking_);
    ++parked_;
    wake_.wait(lock, called);
    --parked_;
  }

  void serve(int worker) {
    const ScopedFloatMode mode;
    uint64_t job = 0;
    bool wanted = true;
    while (!stopping_) {
      wait_for_job_after(job, wanted);
      uint64_t state = state_.load();
      while ((state & kOpen) != 0 && !state_.compare_exchange_weak(state, state + 1)) {
      }
      job = state / kJob;
      if ((state & kOpen) == 0) continue;
      wanted = worker < threads_;
      if (wanted) work(worker);
      state_.fetch_sub(1);
    }
  }

  std::array<Share, kMaxThreads> shares_;
  alignas(64) std::atomic<uint64_t> state_ = 0;
  std::atomic<bool> stopping_ = false;
  TaskFunction function_ = nullptr;
  const void* context_ = nullptr;
  int threads_ = 1;
  alignas(64) std::atomic<int> parked_ = 0;
  std::mutex owner_;
  std::mutex parking_;
  std::condition_variable wake_;
  std::vector<std::thread> workers_;
};

Pool& pool() {
#if defined(_WIN32)
  // A DLL cannot wait for its threads as it unloads, so both last as long as the process.
  static Pool& instance = (system::stay_loaded(), *new Pool);
#else
  static Pool instance;
  // A forked child has none of the workers, and perhaps a lock that one of them held: it starts afresh.
  [[maybe_unused]] static const int registered = pthread_atfork(nullptr, nullptr, [] { new (&instance) Pool; });
#endif
  return instance;
}

/// 0 if it is not set.
int thread_count_in_environment() {
  const char* setting = std::getenv("ONGRAD_NUM_THREADS");
  if (setting == nullptr || *setting == '\0') return 0;
  const std::string_view text = setting;
  int count = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), count).ptr;
  require(end == text.data() + text.size() && count >= 1 && count <= kMaxThreads, "ONGRAD_NUM_THREADS is ",
          in_quotes(text), "; expected a whole number from 1 to ", kMaxThreads);
  return count;
}

std::atomic<int> chosen_thread_count = 0;
std::atomic<int> own_share_of_cores = kMaxThreads;

}  // namespace

int thread_count() {
  if (const int chosen = chosen_thread_count.load(std::memory_order_relaxed); chosen > 0) return chosen;
  static const int asked = thread_count_in_environment();
  static const int cores = system::usable_cores();
  return asked > 0 ? asked : std::clamp(cores, 1, own_share_of_cores.load(std::memory_order_relaxed));
}

void share_cores_among(int processes) {
  if (processes > 1) own_share_of_cores = std::clamp(system::available_cores() / processes, 1, kMaxThreads);
}

void set_thread_count(int64_t count) {
  require(count >= 1 && count <= kMaxThreads, "the thread count is ", count, "; expected 1 to ", kMaxThreads);
  chosen_thread_count = static_cast<int>(count);
}

void run_tasks(int64_t tasks, int threads, TaskFunction function, const void* context) {
  if (tasks > 1 && threads > 1 && pool().try_run(tasks, threads, function, context)) return;
  for (int64_t task = 0; task < tasks; ++task) function(context, task, 0);
}

}  // namespace ongrad
