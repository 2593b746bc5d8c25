#include "plan/plan.h"

#include <algorithm>

#include "base/error.h"
#include "plan/backend.h"
#include "plan/passes.h"

namespace ongrad {

namespace {

void require_fit_operands(const Step& step) {
  try {
    for (const auto* locations : {&step.inputs, &step.outputs}) {
      for (const auto& [buffer, layout] : *locations) require_fit_for_memory({layout.dtype, layout.shape});
    }
  } catch (const Error& error) {
    throw error.within(step.origin.text());
  }
}

}  // namespace

std::unique_ptr<Plan> compile(Program& program, const Interface& interface, const PlanOptions& options,
                              const Backend& backend) {
  Schedule schedule = place(program, interface, options, backend);
  remove_dead_steps(schedule);
  std::ranges::for_each(schedule.steps, require_fit_operands);
  if (options.fuse_elementwise) fuse_elementwise(schedule, backend);
  if (options.recompute) recompute_activations(schedule);
  return backend.compile(std::move(schedule), options);
}

Plan::Plan(const Schedule& schedule)
    : checks_(schedule.checks),
      result_offsets_(schedule.result_offsets),
      result_types_(schedule.result_types),
      assigned_(schedule.assigned),
      arena_bytes_(schedule.arena_bytes),
      step_count_(schedule.steps.size()) {}

void Plan::run(Arguments arguments, std::vector<Tensor>& results, Workspace& workspace) {
  results.resize(result_types_.size());
  for (size_t i = 0; i < results.size(); ++i) {
    if (results[i].device_bytes() != nullptr) results[i] = {};  // It would keep an arena that the run outgrows.
    if (result_offsets_.empty() && (!results[i] || results[i].type() != result_types_[i]))
      results[i] = Tensor::uninitialized(result_types_[i]);
  }
  if (const std::optional<FailedCheck> failed = execute(arguments, results, workspace))
    report_failure(*checks_[failed->index], failed->status);
  for (const VariablePtr& variable : assigned_) variable->count_write();
  for (size_t i = 0; i < result_offsets_.size(); ++i) lend(i, result_types_[i], results[i], workspace);
}

void Plan::lend(size_t index, const TensorType& type, Tensor& result, Workspace& workspace) const {
  std::byte* place = static_cast<std::byte*>(workspace.memory.get()) + result_offsets_[index];
  result&& result.type() == type ? result.borrow_instead(place) : void(result = Tensor::borrow(type, place));
}

}  // namespace ongrad
