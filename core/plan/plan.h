// A schedule that a back end has made ready to run.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "plan/schedule.h"

namespace ongrad {

using Arguments = std::span<const Tensor* const>;

class Plan {
 public:
  virtual ~Plan() = default;

  /// Reuses the tensors in `results` that already have the right type, and then allocates nothing.
  /// If it throws, no variable has changed.
  void run(Arguments arguments, std::vector<Tensor>& results, Workspace& workspace);
  /// Grows the workspace, so that a run cannot fail for want of it.
  virtual void reserve(Workspace& workspace) const = 0;

  /// Of the steps that a device leaves to the host.
  virtual std::vector<Origin> host_origins() const { return {}; }

  size_t arena_bytes() const { return arena_bytes_; }
  size_t step_count() const { return step_count_; }

 protected:
  struct FailedCheck {
    size_t index;  // among the schedule's checks
    CheckStatus status;
  };

  /// The schedule's memory has been laid out.
  explicit Plan(const Schedule& schedule);

  /// Runs the steps. If a check fails, it returns the first that did, and has written no variable. It may stop at that
  /// check, or run on and read all the statuses at once, before it writes a variable, makes a host call, or
  /// looks an index up in an empty table.
  virtual std::optional<FailedCheck> execute(Arguments arguments, std::span<const Tensor> results,
                                             Workspace& workspace) = 0;
  /// Points a result at its place in the workspace, after a run.
  virtual void lend(size_t index, const TensorType& type, Tensor& result, Workspace& workspace) const;

 private:
  std::vector<const Instruction*> checks_;
  std::vector<size_t> result_offsets_;
  TensorTypes result_types_;
  std::vector<VariablePtr> assigned_;
  size_t arena_bytes_, step_count_;
};

}  // namespace ongrad
