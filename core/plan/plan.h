#pragma once

#include <span>
#include <vector>

#include "plan/schedule.h"

namespace ongrad {

/// A flat list of kernel calls over one arena. Its program must outlive it.
class Plan {
 public:
  Plan(Program& program, const Interface& interface, const PlanOptions& options = {});

  /// Reuses the tensors in `results` that already have the right type, and then allocates nothing.
  /// If it throws, no variable has changed.
  void run(std::span<const Tensor* const> arguments, std::vector<Tensor>& results, Workspace& workspace);

  size_t arena_bytes() const { return arena_bytes_; }
  size_t kernel_count() const { return calls_.size(); }
  KernelCall reserve(Workspace& workspace) const { return workspace.reserve(arena_bytes_, worker_bytes_); }

 private:
  /// An offset from one of `bases_`.
  struct Address {
    size_t base, offset;
  };

  struct Call {
    std::function<void(const KernelCall&)> run;
    size_t first_operand, scratch_offset;
    Origin origin;
    const char* kernel;
    double flops, bytes;
  };

  void run_step(const Call& step, KernelCall& call);
  void run_with_timing(KernelCall& call);
  Address address_of(const Buffer& buffer, const Layout& layout);

  std::vector<Call> calls_;
  std::vector<Address> addresses_;
  std::vector<void*> operands_;
  std::vector<std::byte*> bases_;  // the arena, the arguments, the results, then what `storage_` holds
  std::vector<Tensor> storage_;
  size_t argument_count_;
  TensorTypes result_types_;
  std::vector<VariablePtr> assigned_;
  size_t arena_bytes_ = 0, worker_bytes_ = 0;
};

}  // namespace ongrad
