#include "plan/runner.h"

#include <algorithm>
#include <cstring>

#include "base/error.h"
#include "base/strings.h"
#include "plan/diagnosis.h"
#include "primitives/checks.h"
#include "program/leaves.h"

namespace ongrad {

bool Trace::fits(Arguments arguments) const {
  return std::ranges::equal(interface.arguments, arguments,
                            [](Value parameter, const Tensor* tensor) { return parameter.type() == tensor->type(); }) &&
         !program.is_stale();
}

void Trace::make_plan(const Workspace& workspace) {
  interface.checks = program.checks();
  for (const Value check : interface.checks) {
    if (made_by<Guard>(check) != nullptr) assumptions.push_back(check.producer().inputs[1]);
  }
  plan = compile(program, interface, {.recompute = recomputes == true}, backend);
  // The rest of the process needs room too.
  const int64_t room = (backend.bytes_left() + static_cast<int64_t>(workspace.bytes)) / 4 * 3;
  if (!recomputes && std::cmp_greater(plan->arena_bytes(), room))
    plan = compile(program, interface, {.recompute = true}, backend);
  constexpr size_t kInstructionBytes = 1024;
  for (const Instruction& instruction : program.instructions()) {
    const auto* constant = instruction.primitive->as<Constant>();
    rough_bytes += kInstructionBytes + (constant != nullptr ? constant->tensor.byte_size() : 0);
  }
  program.forget_samples();
}

bool Trace::survives(const Miss& miss) const {
  const auto bytes_of = [](Value constant) {
    return std::span(made_by<Constant>(constant)->tensor.data(), constant.type().byte_size());
  };
  const auto is_shared = [&](size_t i) {
    return std::ranges::equal(bytes_of(assumptions[i]), bytes_of(miss.trace->assumptions[i]));
  };
  if (assumptions.size() <= miss.guard || is_shared(miss.guard)) return false;
  for (size_t i = 0; i < miss.guard; ++i) {
    if (!is_shared(i)) return false;
  }
  const std::span own = bytes_of(assumptions[miss.guard]);
  return std::memcmp(own.data(), &miss.found, std::min(own.size(), sizeof(miss.found))) == 0;
}

std::optional<Trace::Miss> Trace::try_run(Arguments arguments, std::vector<Tensor>& results,
                                          Workspace& workspace) const {
  try {
    plan->run(arguments, results, workspace);
    std::ranges::for_each(results, hold_strings);
    return std::nullopt;
  } catch (const GuardFailed& failure) {
    return Miss{this, static_cast<size_t>(std::ranges::find(assumptions, failure.assumed) - assumptions.begin()),
                failure.found};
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
