#include "plan/runner.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "plan/diagnosis.h"
#include "primitives/checks.h"

namespace ongrad {

bool Trace::fits(Arguments arguments) const {
  return std::ranges::equal(interface.arguments, arguments,
                            [](Value parameter, const Tensor* tensor) { return parameter.type() == tensor->type(); }) &&
         !program.is_stale();
}

void Trace::make_plan() {
  interface.checks = program.checks();
  plan = compile(program, interface, {}, backend);
  program.forget_samples();
}

bool Trace::try_run(Arguments arguments, std::vector<Tensor>& results, Workspace& workspace) const {
  try {
    plan->run(arguments, results, workspace);
    std::ranges::for_each(results, hold_strings);
    return true;
  } catch (const GuardFailed&) {
    return false;
  } catch (const NotFinite& refusal) {
    fail(ErrorCode::kNotFinite, explain_non_finite(refusal.value, interface.arguments, arguments, backend),
         ", so the step was refused and nothing changed");
  }
}

void fail_fresh_trace() { fail(ErrorCode::kInternal, "a value changed between tracing and running"); }

ResultIndex add_result(Trace& trace, Value value) {
  trace.interface.results.push_back(value);
  return trace.interface.results.size() - 1;
}

Value add_argument(Trace& trace, Arguments arguments, std::string place) {
  const Tensor& sample = *arguments[trace.interface.arguments.size()];
  const Program::Scope scope(trace.program, std::move(place));
  return trace.interface.arguments.emplace_back(trace.program.parameter(sample.type(), sample));
}

}  // namespace ongrad
