#include "plan/runner.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "plan/diagnosis.h"
#include "program/checks.h"

namespace ongrad {
namespace {

constexpr size_t kMostPlans = 32;

bool fits(const Trace& trace, Runner::Arguments arguments) {
  return std::ranges::equal(trace.interface.arguments, arguments,
                            [](Value parameter, const Tensor* tensor) { return parameter.type() == tensor->type(); }) &&
         !trace.program.is_stale();
}

}  // namespace

bool Runner::try_run(Trace& trace, Arguments arguments, std::vector<Tensor>& results) {
  try {
    trace.plan.value().run(arguments, results, workspace_);
    std::ranges::for_each(results, hold_strings);
    return true;
  } catch (const GuardFailed&) {
    return false;
  } catch (const NotFinite& refusal) {
    fail(ErrorCode::kNotFinite, explain_non_finite(refusal.value, trace.interface.arguments, arguments),
         ", so the step was refused and nothing changed");
  }
}

const std::shared_ptr<Trace>& Runner::run(Arguments arguments, std::vector<Tensor>& results) {
  for (auto entry = recent_.begin(); entry != recent_.end(); ++entry) {
    if (!fits(**entry, arguments) || !try_run(**entry, arguments, results)) continue;
    std::rotate(recent_.begin(), entry, entry + 1);
    return recent_.front();
  }
  add_trace(arguments);
  if (!try_run(*recent_.front(), arguments, results))
    fail(ErrorCode::kInternal, "a value changed between tracing and running");
  return recent_.front();
}

void Runner::prepare(Arguments arguments) {
  const auto found = std::ranges::find_if(recent_, [&](const auto& trace) { return fits(*trace, arguments); });
  const bool is_new = found == recent_.end();
  if (is_new) add_trace(arguments);
  (is_new ? recent_.front() : *found)->plan.value().reserve(workspace_);
}

void Runner::add_trace(Arguments arguments) {
  const auto trace = std::make_shared<Trace>();
  trace_(*trace, arguments);
  trace->interface.checks = trace->program.checks();
  trace->plan.emplace(trace->program, trace->interface);
  trace->program.forget_samples();
  if (recent_.size() == kMostPlans) recent_.pop_back();
  recent_.insert(recent_.begin(), trace);
}

Value add_argument(Trace& trace, Runner::Arguments arguments, std::string place) {
  const Tensor& sample = *arguments[trace.interface.arguments.size()];
  const Program::Scope scope(trace.program, std::move(place));
  return trace.interface.arguments.emplace_back(trace.program.parameter(sample.type(), sample));
}

}  // namespace ongrad
