// What every kernel looks like to its caller. A kernel is prepared once, for fixed shapes and strides,
// and then runs without allocating. Its results never depend on the number of threads.
#pragma once

#include <functional>
#include <vector>

#include "base/kernel_call.h"
#include "plan/memory.h"

namespace ongrad {

struct Kernel {
  std::function<void(const KernelCall&)> run;
  size_t shared_scratch = 0;  // bytes
  size_t worker_scratch = 0;  // bytes for each thread
  std::vector<Overwrite> overwrites = {};
  /// For the profiler.
  const char* name = "other";
  double flops = 0;
};

inline Kernel named(const char* name, int64_t flops, Kernel kernel) {
  kernel.name = name;
  kernel.flops = static_cast<double>(flops);
  return kernel;
}

/// Grows the workspace. Returns a call with no operands yet, whose `shared_scratch` has `shared_bytes`.
KernelCall call_in(Workspace& workspace, size_t shared_bytes, size_t worker_bytes);

/// Runs a kernel once, outside any plan.
void run_kernel(const Kernel& kernel, const std::vector<void*>& operands);

}  // namespace ongrad
