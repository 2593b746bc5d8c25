#include "backends/cpu/kernel.h"

#include "base/float_mode.h"
#include "base/tensor.h"

namespace ongrad {
namespace {

size_t aligned(size_t bytes) { return round_up(bytes, kAlignment); }

}  // namespace

KernelCall call_in(Workspace& workspace, size_t shared_bytes, size_t worker_bytes) {
  const int threads = thread_count();
  const size_t needed = aligned(shared_bytes) + threads * aligned(worker_bytes);
  if (needed > workspace.bytes || !workspace.memory) {
    workspace = {};  // First, so that the old and the new never add up.
    workspace = {allocate(needed), needed};
  }
  auto* const memory = static_cast<std::byte*>(workspace.memory.get());
  return {nullptr, memory, memory + aligned(shared_bytes), aligned(worker_bytes), threads};
}

void run_kernel(const Kernel& kernel, const std::vector<void*>& operands) {
  Workspace workspace;
  KernelCall call = call_in(workspace, kernel.shared_scratch, kernel.worker_scratch);
  call.operands = operands.data();
  const ScopedFloatMode mode;
  kernel.run(call);
}

}  // namespace ongrad
