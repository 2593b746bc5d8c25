#include "plan/plan.h"

#include "plan/backend.h"
#include "plan/passes.h"

namespace ongrad {

std::unique_ptr<Plan> compile(Program& program, const Interface& interface, const PlanOptions& options,
                              const Backend& backend) {
  Schedule schedule = place(program, interface, options, backend);
  remove_dead_steps(schedule);
  if (options.fuse_elementwise) fuse_elementwise(schedule);
  return backend.compile(std::move(schedule), options);
}

Plan::Plan(const Schedule& schedule)
    : checks_(schedule.checks),
      result_types_(schedule.result_types),
      assigned_(schedule.assigned),
      arena_bytes_(schedule.arena_bytes),
      step_count_(schedule.steps.size()) {}

void Plan::run(Arguments arguments, std::vector<Tensor>& results, Workspace& workspace) {
  results.resize(result_types_.size());
  for (size_t i = 0; i < results.size(); ++i) {
    if (!results[i] || results[i].type() != result_types_[i]) results[i] = Tensor::uninitialized(result_types_[i]);
  }
  if (const std::optional<FailedCheck> failed = execute(arguments, results, workspace))
    report_failure(*checks_[failed->index], failed->status);
  for (const VariablePtr& variable : assigned_) variable->count_write();
}

}  // namespace ongrad
