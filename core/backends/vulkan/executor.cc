#include "backends/vulkan/executor.h"

#include <cstring>

#include "backends/vulkan/places.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "base/system.h"

namespace ongrad::vulkan {

static_assert(sizeof(CheckStatus) == kStatusBytes);

/// What a workspace holds. Each part only ever grows.
struct Executor::Room {
  std::map<std::pair<Base::Kind, size_t>, Range> ranges;
  Workspace host;
};

struct Executor::Run {
  Arguments arguments;
  std::span<const Tensor> results;
  KernelCall call;
  std::byte* host_arena;
  std::optional<std::vector<KernelTiming>> timings;  // while a profiler records
  size_t stretches = 0, last_label = SIZE_MAX;
  bool has_written = false;  // a variable
  std::optional<FailedCheck> failure = {};
};

Executor::Executor(Device& device, const Schedule& schedule, Script script)
    : Plan(schedule),
      device_(device),
      script_(std::move(script)),
      own_(script_.bases.size()),
      pool_(device.connection),
      statuses_(schedule.checks.size()),
      device_statuses_(schedule.checks.size()) {
  for (size_t i = 0; i < own_.size(); ++i) {
    const Base& base = script_.bases[i];
    if (i == Script::kImageBase || i == Script::kStatusBase) own_[i] = device.allocator.allocate(base.bytes);
    if (base.kind == Base::Kind::kConstant) own_[i] = device.copy_of(base.constant);
    if (base.variable) own_[i] = device.copy_of(*base.variable);
    if (base.variable && base.is_written) base.variable->reserve();
  }
  for (const auto& action : script_.actions) {
    if (const auto* stretch = std::get_if<Stretch>(&action)) recorded_.push_back(record(*stretch, pool_, nullptr));
  }
}

VkCommandBuffer Executor::record(const Stretch& stretch, CommandPool& pool, std::optional<Timestamps>* timestamps) {
  VkCommandBuffer commands = pool.begin();
  if (timestamps != nullptr) timestamps->emplace(device_.connection, commands, stretch.launches.size() + 1).add();
  for (const Launch& launch : stretch.launches) {
    if (launch.follows_barrier) add_barrier(commands);
    device_.pipelines.dispatch(commands, launch.shader, own_[Script::kImageBase].address + launch.record,
                               launch.first_group, launch.groups);
    if (timestamps != nullptr) timestamps->value().add();
  }
  device_.connection.check(api().vkEndCommandBuffer(commands), "recording commands");
  return commands;
}

std::vector<Origin> Executor::host_origins() const {
  std::vector<Origin> origins;
  for (const auto& action : script_.actions) {
    if (const auto* step = std::get_if<HostStep>(&action)) origins.push_back(script_.labels[step->label].origin);
  }
  return origins;
}

Executor::Room& Executor::room_in(Workspace& workspace) {
  if (!workspace.memory) workspace.memory = std::make_shared<Room>();
  return *static_cast<Room*>(workspace.memory.get());
}

Range Executor::range_of(size_t base, Workspace& workspace) const {
  const Base& wanted = script_.bases[base];
  if (own_[base].owner) return own_[base];
  Range& range = room_in(workspace).ranges[{wanted.kind, wanted.index}];
  if (!range.owner || range.bytes < wanted.bytes) {
    if (range.owner) device_.queue.finish();            // A copy that is waiting may hold on to the old one.
    workspace.bytes -= std::exchange(range, {}).bytes;  // First, so that the old and the new never add up.
    range = device_.allocator.allocate(wanted.bytes);
    workspace.bytes += range.bytes;
  }
  return range.part(0, wanted.bytes);
}

void Executor::reserve(Workspace& workspace) const {
  for (size_t i = 0; i < own_.size(); ++i) {
    if (script_.bases[i].kind != Base::Kind::kArgument) range_of(i, workspace);
  }
  call_in(room_in(workspace).host, script_.host_bytes, script_.worker_bytes);
}

void Executor::bind(Arguments arguments, Workspace& workspace) {
  std::vector<VkDeviceAddress> addresses;
  for (size_t i = 0; i < own_.size(); ++i) {
    const Base& base = script_.bases[i];
    const Tensor* argument = base.kind == Base::Kind::kArgument ? arguments[base.index] : nullptr;
    const DeviceBytes* resident = argument != nullptr ? argument->device_bytes() : nullptr;
    if (resident != nullptr && resident->device() == &device_) {
      bound_.push_back(static_cast<const Resident*>(resident)->range);
    } else {
      bound_.push_back(range_of(i, workspace));
      if (argument != nullptr) device_.queue.upload(argument->data_to_read(), bound_.back());
    }
    addresses.push_back(bound_.back().address);
  }
  device_.queue.fill(bound_[Script::kStatusBase], UINT32_MAX);
  if (addresses == patched_) return;
  for (const auto& [word, base, offset] : script_.patches) {
    const VkDeviceAddress address = addresses[base] + offset;
    std::memcpy(&script_.image[word], &address, sizeof(address));
  }
  patched_.clear();
  device_.queue.upload(reinterpret_cast<const std::byte*>(script_.image.data()), bound_[Script::kImageBase]);
  patched_ = std::move(addresses);
}

std::byte* Executor::address_of(const HostOperand& operand, const Run& run) {
  const Buffer& buffer = operand.buffer;
  switch (buffer.home) {
    case Buffer::Home::kArena:
      return run.host_arena + buffer.position + operand.offset;
    case Buffer::Home::kArgument:
      return run.arguments[buffer.position]->data() + operand.offset;
    case Buffer::Home::kResult:
      return run.results[buffer.position].data() + operand.offset;
    case Buffer::Home::kStatus:
      return reinterpret_cast<std::byte*>(&statuses_[buffer.position]);
    default:
      return (buffer.variable ? buffer.variable->host_address(operand.is_written) : buffer.constant.data()) +
             operand.offset;
  }
}

KernelTiming Executor::timing_of(size_t label, bool is_on_device) const {
  const auto& [origin, kernel, flops, bytes] = script_.labels[label];
  const auto now = std::chrono::steady_clock::now();
  return {origin.text(),
          kernel,
          flops,
          bytes,
          now,
          now,
          {system::usable_cores()},
          is_on_device ? device_.connection.adapter.name.c_str() : "cpu"};
}

void Executor::perform(const Stretch& stretch, Run& run) {
  for (const auto& [base, is_written] : stretch.variables) script_.bases[base].variable->use_on(&device_, false);
  VkCommandBuffer replayed = recorded_[run.stretches++];
  run.timings ? submit_with_timing(stretch, run) : device_.queue.submit(replayed);
  for (const auto& [base, is_written] : stretch.variables) {
    if (!is_written) continue;
    run.has_written = true;
    script_.bases[base].variable->use_on(&device_, true);
  }
}

void Executor::submit_with_timing(const Stretch& stretch, Run& run) {
  CommandPool pool(device_.connection);
  std::optional<Timestamps> timestamps;
  const auto start = std::chrono::steady_clock::now();
  device_.queue.submit(record(stretch, pool, &timestamps));
  device_.queue.finish();
  const std::vector<double> seconds = timestamps.value().seconds();
  const auto moment = [&](size_t i) {
    return start + std::chrono::duration_cast<std::chrono::nanoseconds>(std::chrono::duration<double>(seconds[i]));
  };
  for (size_t i = 0; i < stretch.launches.size(); ++i) {
    const size_t label = stretch.launches[i].label;
    if (std::exchange(run.last_label, label) != label) {
      KernelTiming& timing = run.timings->emplace_back(timing_of(label, true));
      timing.start = timing.end = moment(i);
    }
    run.timings->back().end += moment(i + 1) - moment(i);  // A long step goes on in the next stretch.
  }
}

void Executor::perform(const Uploads& uploads, Run& run) {
  for (const auto& [device, host] : uploads.transfers) device_.queue.upload(address_of(host, run), range_of(device));
}

void Executor::perform(const Downloads& downloads, Run& run) {
  std::vector<Download> all{{bound_[Script::kStatusBase], reinterpret_cast<std::byte*>(device_statuses_.data())}};
  for (const auto& [device, host] : downloads.transfers) all.push_back({range_of(device), address_of(host, run)});
  device_.queue.download(all);
  for (size_t i = 0; i < device_statuses_.size() && (!run.failure || i < run.failure->index); ++i) {
    const auto position = static_cast<uint32_t>(device_statuses_[i].position);
    if (position != UINT32_MAX) run.failure = {i, {position, device_statuses_[i].element}};
  }
}

void Executor::perform(const HostStep& step, Run& run) {
  std::vector<void*> operands;
  for (const HostOperand& operand : step.operands) operands.push_back(address_of(operand, run));
  KernelTiming* timing = run.timings ? &run.timings->emplace_back(timing_of(step.label, false)) : nullptr;
  run.call.operands = operands.data();
  run.call.shared_scratch = run.host_arena + step.scratch_offset;
  run.call.log = timing != nullptr ? &timing->log : nullptr;
  try {
    const ScopedFloatMode mode;
    step.run(run.call);
  } catch (const Error& error) {  // of a host loop
    throw error.within(script_.labels[step.label].origin.text());
  }
  if (timing != nullptr) timing->end = std::chrono::steady_clock::now();
  if (!step.check || !statuses_[*step.check].has_failed()) return;
  run.failure = {*step.check, statuses_[*step.check]};
  perform(Downloads(), run);  // An earlier check on the device may be the cause.
}

std::optional<Plan::FailedCheck> Executor::execute(Arguments arguments, std::span<const Tensor> results,
                                                   Workspace& workspace) {
  const KernelCall call = call_in(room_in(workspace).host, script_.host_bytes, script_.worker_bytes);
  Run run{arguments, results, call, call.shared_scratch, {}};
  if (Profiler::is_recording()) run.timings.emplace();
  try {
    bind(arguments, workspace);
    for (auto action = script_.actions.begin(); action != script_.actions.end() && !run.failure; ++action)
      std::visit([&](const auto& each) { perform(each, run); }, *action);
  } catch (...) {
    const std::vector<Range> in_use = std::exchange(bound_, {});
    try {
      device_.queue.finish();
    } catch (const Error&) {
      if (!run.has_written) throw;
    }
    // Half of an update is no state that anyone should save.
    if (run.has_written && !device_.connection.is_lost())
      device_.connection.check_or_lose(VK_ERROR_OUT_OF_DEVICE_MEMORY);
    throw;
  }
  bound_.clear();
  if (run.timings && !run.failure) Profiler::record(*run.timings);
  return run.failure;
}

void Executor::lend(size_t index, const TensorType& type, Tensor& result, Workspace& workspace) const {
  if (const auto* spot = std::get_if<Spot>(&script_.lent_results[index])) {
    const Range range = range_of(spot->base, workspace).part(spot->offset, spot->bytes);
    result = Tensor::on_device(type, std::make_shared<Resident>(device_, range));
  } else {
    const size_t offset = std::get<HostOperand>(script_.lent_results[index]).buffer.position;
    result = Tensor::borrow(type, static_cast<std::byte*>(room_in(workspace).host.memory.get()) + offset);
  }
}

}  // namespace ongrad::vulkan
