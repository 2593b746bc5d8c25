#pragma once

#include <any>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "plan/plan.h"

namespace ongrad {

/// A program traced for one set of argument types, with its plan.
struct Trace {
  Program program;
  Interface interface;
  /// Whatever else the tracing function wants to remember about this trace.
  std::any notes;
  std::optional<Plan> plan;
};

/// Runs a function of tensors, tracing and planning it once for each set of argument types.
/// It keeps the most recently used plans, and they share one arena.
class Runner {
 public:
  using Arguments = std::span<const Tensor* const>;
  /// Must make one parameter for each argument and list them in the interface, along with the results.
  using TraceFunction = std::function<void(Trace&, Arguments)>;

  explicit Runner(TraceFunction trace) : trace_(std::move(trace)) {}

  /// As Plan::run. Returns the trace that ran.
  const std::shared_ptr<Trace>& run(Arguments arguments, std::vector<Tensor>& results);

  /// Traces, plans and reserves memory, so that a run with these arguments and no results cannot fail for want of it.
  void prepare(Arguments arguments);

  /// For when something that the tracing function reads has changed.
  void forget_plans() { recent_.clear(); }

  Workspace& workspace() { return workspace_; }

 private:
  void add_trace(Arguments arguments);
  bool try_run(Trace& trace, Arguments arguments, std::vector<Tensor>& results);

  TraceFunction trace_;
  std::vector<std::shared_ptr<Trace>> recent_;  // the latest first
  Workspace workspace_;
};

/// Adds the next argument to the interface. `place` names it in errors.
Value add_argument(Trace& trace, Runner::Arguments arguments, std::string place);

}  // namespace ongrad
