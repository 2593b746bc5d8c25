// Times the kernels of every plan that the process runs, on whichever thread.
#pragma once

#include <chrono>
#include <memory>
#include <span>
#include <string>

#include "base/task_log.h"

namespace ongrad {

/// One kernel call of one run.
struct KernelTiming {
  std::string node;
  const char* kernel;
  double flops, bytes;
  std::chrono::steady_clock::time_point start, end;
  TaskLog log = {};
  const char* device = "cpu";
};

/// It records from when it is made until it is stopped or destroyed. Only one can at a time.
class Profiler {
 public:
  Profiler();
  ~Profiler();
  Profiler(const Profiler&) = delete;
  Profiler& operator=(const Profiler&) = delete;

  void stop();
  /// JSON: totals for each node and kernel, and the events in Chrome's trace format.
  std::string report() const;
  std::string chrome_trace() const;

  static bool is_recording();
  static void record(std::span<const KernelTiming> timings);

 private:
  struct Record;
  std::unique_ptr<Record> record_;
};

}  // namespace ongrad
