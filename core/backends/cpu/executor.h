// The processor's plan: a flat list of kernel calls over one arena.
#pragma once

#include <vector>

#include "backends/cpu/kernel.h"
#include "plan/plan.h"

namespace ongrad {

class Executor final : public Plan {
 public:
  /// `kernels` has one for each step that is not a copy.
  Executor(const Schedule& schedule, std::vector<Kernel> kernels);

  void reserve(Workspace& workspace) const override { call_in(workspace, arena_bytes(), worker_bytes_); }

 private:
  /// An offset from one of `bases_`.
  struct Address {
    size_t base, offset;
  };

  struct VariableBase {
    size_t base;
    const Variable* variable;
    bool is_written;
  };

  struct Call {
    std::function<void(const KernelCall&)> run;
    size_t first_operand, scratch_offset;
    const CheckStatus* status;  // null unless it is a check
    Origin origin;
    const char* kernel;
    double flops, bytes;
  };

  /// It stops at a check that fails, so that a plan whose guard no longer holds costs little.
  std::optional<FailedCheck> execute(Arguments arguments, std::span<const Tensor> results,
                                     Workspace& workspace) override;
  /// These return the status of a check that failed, or null.
  const CheckStatus* run_call(const Call& step, KernelCall& call);
  const CheckStatus* run_with_timing(KernelCall& call);
  Address address_of(const Buffer& buffer, const Layout& layout, bool is_written);

  std::vector<Call> calls_;
  std::vector<Address> addresses_;
  std::vector<void*> operands_;
  std::vector<std::byte*> bases_;  // the arena, the arguments, the results, then the rest
  std::vector<Buffer> stored_;     // keeps the constants and the variables alive
  std::vector<VariableBase> variables_;
  std::vector<CheckStatus> statuses_;
  size_t argument_count_, worker_bytes_ = 0;
};

}  // namespace ongrad
