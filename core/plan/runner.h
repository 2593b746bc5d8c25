// Runs a function of tensors, tracing and planning it once for each kind of call.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "plan/backend.h"

namespace ongrad {

/// A program traced for one set of argument types, with its plan.
struct Trace {
  explicit Trace(const Backend& backend = default_backend()) : backend(backend), program(backend) {}

  /// Whether the arguments have its types, and no variable that it has folded has changed.
  bool fits(Arguments arguments) const;
  /// Once the interface has its arguments, results and assignments. The plan will run in the workspace.
  void make_plan(const Workspace& workspace);

  /// What a run has shown of its values: the trace's guards held up to this one, which found other bytes.
  struct Miss {
    const Trace* trace;
    size_t guard;
    uint64_t found;
  };
  /// As Plan::run, unless a guard fails.
  std::optional<Miss> try_run(Arguments arguments, std::vector<Tensor>& results, Workspace& workspace) const;
  /// Whether its guards could hold on the run that another trace of the same function has missed.
  bool survives(const Miss& miss) const;

  const Backend& backend;
  Program program;
  Interface interface;
  std::optional<bool> recomputes = false;  // With no value, it does if the plan would not fit the memory otherwise.
  std::unique_ptr<Plan> plan;
  size_t rough_bytes = 0;  // that the program and the plan hold
  Values assumptions;      // the constant that each guard compares with, in order
};

/// Adds the next argument to the interface. `place` names it in errors.
Value add_argument(Trace& trace, Arguments arguments, std::string place);

/// Where a run leaves a value among its results.
using ResultIndex = size_t;
ResultIndex add_result(Trace& trace, Value value);

[[noreturn]] void fail_fresh_trace();

/// For a function that needs no key, or whose results need no names.
using None = std::monostate;

/// `Key` is all that the trace depends on besides the types of the arguments. `Names` is what the tracing function
/// returns: which result is which. The runner keeps the most recently used plans, and they share one arena.
template <class Key = None, class Names = None>
class Runner {
 public:
  struct Traced : Trace {
    using Trace::Trace;

    Key key;
    Names names;
  };

  /// Must call `add_argument` for each argument.
  using TraceFunction = std::function<Names(Trace&, const Key&, Arguments)>;

  explicit Runner(TraceFunction trace, const Backend& backend = default_backend())
      : trace_(std::move(trace)), backend_(&backend) {}

  /// As Plan::run. Returns the trace that ran.
  const std::shared_ptr<Traced>& run(const Key& key, Arguments arguments, std::vector<Tensor>& results) {
    std::optional<Trace::Miss> miss;
    for (auto entry = recent_.begin(); entry != recent_.end(); ++entry) {
      if (!fits(**entry, key, arguments) || (miss && !(*entry)->survives(*miss))) continue;
      miss = (*entry)->try_run(arguments, results, workspace_);
      if (miss) continue;
      std::rotate(recent_.begin(), entry, entry + 1);
      return recent_.front();
    }
    if (add_trace(key, arguments).try_run(arguments, results, workspace_)) fail_fresh_trace();
    return recent_.front();
  }

  /// Traces, plans and reserves memory, so that a run with these arguments and no results cannot fail for want of it.
  void prepare(const Key& key, Arguments arguments) {
    const auto found = std::ranges::find_if(recent_, [&](const auto& trace) { return fits(*trace, key, arguments); });
    (found != recent_.end() ? **found : add_trace(key, arguments)).plan->reserve(workspace_);
  }

  /// For when something that the tracing function reads has changed.
  void forget_plans() { recent_.clear(); }

  /// Its next runs are on this back end.
  void move_to(const Backend& backend) {
    if (std::exchange(backend_, &backend) == &backend) return;
    forget_plans();
    workspace_ = {};
  }

  /// Adds what its plans leave to the host.
  void list_host_work(std::set<std::string>& nodes) const {
    for (const auto& trace : recent_) {
      for (const Origin& origin : trace->plan->host_origins()) nodes.insert(origin.text());
    }
  }

  const Backend& backend() const { return *backend_; }
  Workspace& workspace() { return workspace_; }

 private:
  /// Small plans may be more, so that a loop can have many different counts.
  static constexpr size_t kUsualPlans = 32, kMostPlans = 256, kMostBytes = 64 << 20;

  bool is_full() const {
    size_t bytes = 0;
    for (const auto& trace : recent_) bytes += trace->rough_bytes;
    return recent_.size() >= kMostPlans || (recent_.size() >= kUsualPlans && bytes > kMostBytes);
  }

  static bool fits(const Traced& trace, const Key& key, Arguments arguments) {
    return trace.key == key && trace.fits(arguments);
  }

  Traced& add_trace(const Key& key, Arguments arguments) {
    const auto trace = std::make_shared<Traced>(*backend_);
    trace->key = key;
    trace->names = trace_(*trace, key, arguments);
    trace->make_plan(workspace_);
    while (is_full()) recent_.pop_back();
    return **recent_.insert(recent_.begin(), trace);
  }

  TraceFunction trace_;
  const Backend* backend_;
  std::vector<std::shared_ptr<Traced>> recent_;  // the latest first
  Workspace workspace_;
};

}  // namespace ongrad
