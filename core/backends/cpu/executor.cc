#include "backends/cpu/executor.h"

#include "backends/cpu/bindings.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "base/system.h"
#include "plan/profiler.h"

namespace ongrad {

Executor::Executor(const Schedule& schedule, std::vector<Kernel> kernels)
    : Plan(schedule),
      bases_(1 + schedule.argument_count + schedule.result_types.size()),
      statuses_(schedule.checks.size()),
      argument_count_(schedule.argument_count) {
  auto next = kernels.begin();
  for (const Step& step : schedule.steps) {
    Kernel kernel = step.is_copy() ? kernel_for(step) : std::move(*next++);
    worker_bytes_ = std::max(worker_bytes_, kernel.worker_scratch);
    const CheckStatus* status =
        step.is_check() ? &statuses_[schedule.buffers[step.outputs.back().buffer].position] : nullptr;
    calls_.push_back({std::move(kernel.run), addresses_.size(), step.scratch_offset, status, step.origin, kernel.name,
                      kernel.flops, bytes_touched_by(step, schedule)});
    for (const auto* locations : {&step.inputs, &step.outputs}) {
      for (const auto& [buffer, layout] : *locations)
        addresses_.push_back(address_of(schedule.buffers[buffer], layout, locations == &step.outputs));
    }
  }
  operands_.resize(addresses_.size());
}

Executor::Address Executor::address_of(const Buffer& buffer, const Layout& layout, bool is_written) {
  const size_t offset = layout.offset * size_of(layout.dtype);
  switch (buffer.home) {
    case Buffer::Home::kArena:
      return {0, buffer.position + offset};
    case Buffer::Home::kArgument:
      return {1 + buffer.position, offset};
    case Buffer::Home::kResult:
      return {1 + argument_count_ + buffer.position, offset};
    case Buffer::Home::kStatus:
      bases_.push_back(reinterpret_cast<std::byte*>(&statuses_[buffer.position]));
      break;
    case Buffer::Home::kVariable:
    case Buffer::Home::kConstant:
      stored_.push_back(buffer);
      if (buffer.variable) variables_.push_back({bases_.size(), buffer.variable.get(), is_written});
      bases_.push_back(buffer.variable ? buffer.variable->host_address(is_written) : buffer.constant.data());
      break;
  }
  return {bases_.size() - 1, offset};
}

const CheckStatus* Executor::run_call(const Call& step, KernelCall& call) {
  call.operands = operands_.data() + step.first_operand;
  call.shared_scratch = bases_[0] + step.scratch_offset;
  try {
    step.run(call);
  } catch (const Error& error) {  // of a host loop
    throw error.within(step.origin.text());
  }
  return step.status != nullptr && step.status->has_failed() ? step.status : nullptr;
}

const CheckStatus* Executor::run_with_timing(KernelCall& call) {
  std::vector<KernelTiming> timings;
  timings.reserve(calls_.size());
  const TaskLog log{system::usable_cores()};
  for (const Call& step : calls_)
    timings.push_back({step.origin.text(), step.kernel, step.flops, step.bytes, {}, {}, log});
  for (size_t i = 0; i < calls_.size(); ++i) {
    call.log = &timings[i].log;
    timings[i].start = std::chrono::steady_clock::now();
    if (const CheckStatus* failed = run_call(calls_[i], call)) return failed;
    timings[i].end = std::chrono::steady_clock::now();
  }
  Profiler::record(timings);
  return nullptr;
}

std::optional<Plan::FailedCheck> Executor::execute(Arguments arguments, std::span<const Tensor> results,
                                                   Workspace& workspace) {
  KernelCall call = call_in(workspace, arena_bytes(), worker_bytes_);
  bases_[0] = call.shared_scratch;
  for (size_t i = 0; i < argument_count_; ++i) bases_[1 + i] = arguments[i]->data();
  for (size_t i = 0; i < results.size(); ++i) bases_[1 + argument_count_ + i] = results[i].data();
  for (const auto& [base, variable, is_written] : variables_) bases_[base] = variable->host_address(is_written);
  for (size_t i = 0; i < addresses_.size(); ++i) operands_[i] = bases_[addresses_[i].base] + addresses_[i].offset;

  const ScopedFloatMode mode;
  const CheckStatus* failed = nullptr;
  if (Profiler::is_recording()) {
    failed = run_with_timing(call);
  } else {
    for (auto step = calls_.begin(); step != calls_.end() && failed == nullptr; ++step) failed = run_call(*step, call);
  }
  if (failed == nullptr) return std::nullopt;
  return FailedCheck{static_cast<size_t>(failed - statuses_.data()), *failed};
}

}  // namespace ongrad
