#include "plan/plan.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "kernels/copy.h"
#include "plan/profiler.h"

namespace ongrad {
namespace {

Layouts layouts_of(const std::vector<Location>& locations) {
  Layouts layouts;
  for (const Location& location : locations) layouts.push_back(location.layout);
  return layouts;
}

double bytes_touched_by(const Step& step, const Schedule& schedule) {
  size_t bytes = 0;
  for (const auto* locations : {&step.inputs, &step.outputs}) {
    for (const auto& [buffer, layout] : *locations)
      bytes += std::min(schedule.buffers[buffer].bytes, layout.count() * size_of(layout.dtype));
  }
  return static_cast<double>(bytes);
}

}  // namespace

void bind_kernels(Schedule& schedule) {
  for (Step& step : schedule.steps) {
    try {
      if (step.primitive != nullptr)
        step.kernel = step.primitive->kernel(layouts_of(step.inputs), layouts_of(step.outputs));
    } catch (const Error& error) {
      throw error.within(step.origin.text());
    }
  }
}

Plan::Plan(Program& program, const Interface& interface, const PlanOptions& options)
    : bases_(1 + interface.arguments.size() + interface.results.size()), argument_count_(interface.arguments.size()) {
  for (const Value result : interface.results) result_types_.push_back(result.type());
  for (const Assignment& assignment : interface.assignments) assigned_.push_back(assignment.variable);

  Schedule schedule = place(program, interface, options);
  remove_dead_steps(schedule);
  if (options.fuse_elementwise) fuse_elementwise(schedule);
  bind_kernels(schedule);
  if (options.write_in_place) elide_final_copies(schedule);
  assign_offsets(schedule, options);

  arena_bytes_ = schedule.arena_bytes;
  for (Step& step : schedule.steps) {
    if (step.is_copy()) step.kernel = copy_kernel(step.inputs[0].layout, step.outputs[0].layout);
    worker_bytes_ = std::max(worker_bytes_, step.kernel.worker_scratch);
    calls_.push_back({std::move(step.kernel.run), addresses_.size(), step.scratch_offset, step.origin, step.kernel.name,
                      step.kernel.flops, bytes_touched_by(step, schedule)});
    for (const auto* locations : {&step.inputs, &step.outputs}) {
      for (const auto& [buffer, layout] : *locations)
        addresses_.push_back(address_of(schedule.buffers[buffer], layout));
    }
  }
  operands_.resize(addresses_.size());
}

Plan::Address Plan::address_of(const Buffer& buffer, const Layout& layout) {
  const size_t offset = layout.offset * size_of(layout.dtype);
  switch (buffer.home) {
    case Buffer::Home::kArena:
      return {0, buffer.position + offset};
    case Buffer::Home::kArgument:
      return {1 + buffer.position, offset};
    case Buffer::Home::kResult:
      return {1 + argument_count_ + buffer.position, offset};
    default:
      bases_.push_back(storage_.emplace_back(buffer.storage).data());
      return {bases_.size() - 1, offset};
  }
}

void Plan::run_step(const Call& step, KernelCall& call) {
  call.operands = operands_.data() + step.first_operand;
  call.shared_scratch = bases_[0] + step.scratch_offset;
  try {
    step.run(call);
  } catch (const Error& error) {
    throw error.within(step.origin.text());
  }
}

void Plan::run_with_timing(KernelCall& call) {
  std::vector<KernelTiming> timings;
  timings.reserve(calls_.size());
  for (const Call& step : calls_) timings.push_back({step.origin.text(), step.kernel, step.flops, step.bytes, {}, {}});
  for (size_t i = 0; i < calls_.size(); ++i) {
    timings[i].start = std::chrono::steady_clock::now();
    run_step(calls_[i], call);
    timings[i].end = std::chrono::steady_clock::now();
  }
  Profiler::record(timings);
}

void Plan::run(std::span<const Tensor* const> arguments, std::vector<Tensor>& results, Workspace& workspace) {
  KernelCall call = reserve(workspace);
  bases_[0] = call.shared_scratch;
  for (size_t i = 0; i < argument_count_; ++i) bases_[1 + i] = arguments[i]->data();
  results.resize(result_types_.size());
  for (size_t i = 0; i < results.size(); ++i) {
    if (!results[i] || results[i].type() != result_types_[i]) results[i] = Tensor::uninitialized(result_types_[i]);
    bases_[1 + argument_count_ + i] = results[i].data();
  }
  for (size_t i = 0; i < addresses_.size(); ++i) operands_[i] = bases_[addresses_[i].base] + addresses_[i].offset;

  const ScopedFloatMode mode;
  if (Profiler::is_recording()) {
    run_with_timing(call);
  } else {
    for (const Call& step : calls_) run_step(step, call);
  }
  for (const VariablePtr& variable : assigned_) ++variable->version;
}

}  // namespace ongrad
