#include "backends/vulkan/script.h"

#include <algorithm>
#include <set>

#include "backends/cpu/bindings.h"
#include "backends/vulkan/passes.h"
#include "backends/vulkan/places.h"
#include "plan/passes.h"

namespace ongrad::vulkan {
namespace {

constexpr size_t kMostLaunches = 256;
/// A grid may have no more than the second. Fewer than the first would leave the device idle.
constexpr double kLeastSliceGroups = 16, kMostSliceGroups = 65535;

enum Side { kHost, kDevice };

using AnyKernel = std::variant<Kernel, DeviceKernel>;

/// Gives a kernel for each step, and lays out the memory.
std::vector<AnyKernel> choose_kernels(Schedule& schedule, const PlanOptions& options, const DeviceRules& rules) {
  std::map<int, Absorbed> absorbed = options.fuse_elementwise ? absorb_neighbours(schedule) : std::map<int, Absorbed>();
  std::vector<PlacedStep> placed;
  for (Step& step : schedule.steps) {
    FoundKernel kernel = find_kernel(step, absorbed[step.outputs.back().buffer]);
    placed.push_back({std::move(step), std::move(kernel)});
  }
  schedule.steps.clear();
  std::map<int, AnyKernel> by_output;  // Laying out drops some copies.
  for (auto& [step, found] : delay_host_steps(std::move(placed), schedule.buffers)) {
    AnyKernel& kernel = by_output[step.outputs.back().buffer];
    if (found) {
      step.needs = found->needs;
      kernel = std::move(*found);
    } else {
      const Kernel& own = kernel.emplace<Kernel>(kernel_for(step));
      step.needs = {own.shared_scratch, own.overwrites};
    }
    schedule.steps.push_back(std::move(step));
  }
  lay_out_memory(schedule, options, rules.block_bytes);
  std::vector<AnyKernel> kernels;
  for (const Step& step : schedule.steps) kernels.push_back(std::move(by_output.at(step.outputs.back().buffer)));
  return kernels;
}

void add_accesses(const Fields& record, const std::vector<Spot>& spots, std::vector<Access>& accesses) {
  for (const auto& [word, address] : record.references) {
    const auto [base, offset, bytes] = spots[address.buffer];
    accesses.push_back({(uint64_t{base} << 32) + offset, bytes, address.is_written});
  }
  for (const Fields::Part& part : record.parts) add_accesses(part.fields, spots, accesses);
}

class ScriptWriter {
 public:
  ScriptWriter(const Schedule& schedule, std::vector<AnyKernel> kernels, const DeviceRules& rules)
      : schedule_(schedule),
        kernels_(std::move(kernels)),
        stretch_work_(rules.stretch_work),
        places_(script_, rules, schedule.checks.size()) {
    for (std::vector<size_t>& ends : read_until_) ends.resize(schedule.buffers.size());
  }

  Script write() && {
    const std::vector<int> results = result_buffers();
    for (size_t i = 0; i < kernels_.size(); ++i) note_uses(i);
    for (size_t i = 0; i < results.size(); ++i) {
      if (!schedule_.lends_results || i < schedule_.read_results) want_on_host(results[i], SIZE_MAX);
    }
    script_.host_bytes = host_arena_.close();
    for (size_t i = 0; i < kernels_.size(); ++i) add_step(i);
    bring(kHost, kernels_.size());
    for (size_t i = 0; i < results.size() && schedule_.lends_results; ++i) {
      if (read_until_[kHost][results[i]] == SIZE_MAX || sides_.at(results[i]) == kHost) {
        script_.lent_results.emplace_back(on_host(results[i]));
      } else {
        script_.lent_results.emplace_back(places_.of(schedule_.buffers[results[i]]));
      }
    }
    script_.bases[Script::kImageBase].bytes = script_.image.size() * 4;
    return std::move(script_);
  }

 private:
  /// Several buffers may have a result's memory. The last that is written is the result.
  std::vector<int> result_buffers() const {
    std::map<std::pair<Buffer::Home, size_t>, int> last;
    for (const Step& step : schedule_.steps) {
      for (const Location& output : step.outputs)
        last[{schedule_.buffers[output.buffer].home, schedule_.buffers[output.buffer].position}] = output.buffer;
    }
    std::vector<int> results;
    for (size_t i = 0; i < schedule_.result_types.size(); ++i) {
      results.push_back(schedule_.lends_results ? last.at({Buffer::Home::kArena, schedule_.result_offsets[i]})
                                                : last.at({Buffer::Home::kResult, i}));
    }
    return results;
  }

  Side side_of(size_t step) const { return std::holds_alternative<Kernel>(kernels_[step]) ? kHost : kDevice; }

  void want_on_host(int buffer, size_t until) {
    read_until_[kHost][buffer] = until;
    const Buffer& own = schedule_.buffers[buffer];
    if (own.home == Buffer::Home::kArena) host_arena_.include(own.position, own.bytes);
  }

  void note_uses(size_t index) {
    const Step& step = schedule_.steps[index];
    for (const Location& input : step.inputs) {
      side_of(index) == kHost ? want_on_host(input.buffer, index + 1)
                              : void(read_until_[kDevice][input.buffer] = index + 1);
    }
    if (side_of(index) == kDevice) return;
    for (const Location& output : step.outputs) want_on_host(output.buffer, 0);
    host_arena_.include(step.scratch_offset, step.needs.scratch_bytes);
  }

  HostOperand on_host(int buffer, size_t offset = 0, bool is_written = false) const {
    Buffer own = schedule_.buffers[buffer];
    if (own.home == Buffer::Home::kArena) own.position = host_arena_.offset_of(own.position);
    return {std::move(own), offset, is_written};
  }

  /// Moves all that only the other side has, and that this side will read from the given step on.
  void bring(Side side, size_t step) {
    std::vector<Transfer> transfers;
    for (const int buffer : std::exchange(lacking_[side], {})) {
      if (read_until_[side][buffer] > step)
        transfers.push_back({places_.of(schedule_.buffers[buffer]), on_host(buffer)});
    }
    if (side == kDevice) return void(script_.actions.emplace_back(Uploads{std::move(transfers)}));
    script_.actions.emplace_back(Downloads{std::move(transfers)});
    has_unread_checks_ = false;
  }

  /// Whether the step must not run after a check has failed.
  bool needs_passed_checks(size_t index) const {
    const Step& step = schedule_.steps[index];
    const auto is_variable = [&](const Location& each) { return bool{schedule_.buffers[each.buffer].variable}; };
    const auto is_empty = [](const Location& each) { return each.layout.count() == 0; };
    return std::ranges::any_of(step.outputs, is_variable) || std::holds_alternative<HostCall>(step.work) ||
           (side_of(index) == kHost && std::ranges::any_of(step.inputs, is_empty));
  }

  void add_step(size_t index) {
    const Step& step = schedule_.steps[index];
    const Side side = side_of(index);
    if (has_unread_checks_ && needs_passed_checks(index)) bring(kHost, index);
    if (std::ranges::any_of(step.inputs, [&](const Location& input) { return lacking_[side].contains(input.buffer); }))
      bring(side, index);
    std::visit(
        [&](auto& kernel) {
          script_.labels.push_back(
              {step.origin, kernel.name, static_cast<double>(kernel.flops), bytes_touched_by(step, schedule_)});
          add_work(step, kernel);
        },
        kernels_[index]);
    // A variable knows by itself where its value lies.
    for (const Location& output : step.outputs) {
      const Buffer::Home home = schedule_.buffers[output.buffer].home;
      if (home != Buffer::Home::kArena && home != Buffer::Home::kResult) continue;
      sides_[output.buffer] = side;
      lacking_[side == kHost ? kDevice : kHost].insert(output.buffer);
    }
  }

  void add_work(const Step& step, Kernel& kernel) {
    HostStep host{std::move(kernel.run), {}, host_arena_.offset_of(step.scratch_offset), {}, script_.labels.size() - 1};
    for (const auto* locations : {&step.inputs, &step.outputs}) {
      for (const auto& [buffer, layout] : *locations)
        host.operands.push_back(on_host(buffer, layout.offset * size_of(layout.dtype), locations == &step.outputs));
    }
    if (step.is_check()) host.check = schedule_.buffers[step.outputs.back().buffer].position;
    script_.worker_bytes = std::max(script_.worker_bytes, kernel.worker_scratch);
    script_.actions.emplace_back(std::move(host));
  }

  /// One that can take so much more work.
  Stretch& open_stretch(double work) {
    Stretch* last = script_.actions.empty() ? nullptr : std::get_if<Stretch>(&script_.actions.back());
    if (last != nullptr && last->launches.size() < kMostLaunches &&
        (last->work == 0 || last->work + work <= stretch_work_))
      return *last;
    hazards_.clear();
    return std::get<Stretch>(script_.actions.emplace_back(Stretch()));
  }

  /// `accesses` are those of all the dispatches beside this one too. `is_first` says that none of those has come yet.
  void add_slices(const Dispatch& dispatch, const std::vector<Spot>& spots, std::span<const Access> accesses,
                  bool is_first) {
    const size_t record = places_.add_record(dispatch.record, spots);
    const auto most =
        static_cast<int64_t>(std::clamp(stretch_work_ / dispatch.work, kLeastSliceGroups, kMostSliceGroups));
    for (int64_t done = 0; done < dispatch.groups; done += most) {
      const int64_t groups = std::min(most, dispatch.groups - done);
      const double work = dispatch.work * static_cast<double>(groups);
      Stretch& stretch = open_stretch(work);
      const bool follows_barrier = ((is_first && done == 0) || stretch.launches.empty()) && hazards_.add(accesses);
      stretch.launches.push_back({dispatch.shader, record, done, groups, follows_barrier, script_.labels.size() - 1});
      stretch.work += work;
    }
  }

  void add_work(const Step& step, DeviceKernel& kernel) {
    Stretch& stretch = open_stretch(0);
    has_unread_checks_ = has_unread_checks_ || step.is_check();
    std::vector<Spot> spots;
    for (const auto* locations : {&step.inputs, &step.outputs}) {
      for (const Location& location : *locations) {
        Base& base = script_.bases[spots.emplace_back(places_.of(schedule_.buffers[location.buffer])).base];
        base.is_written = base.is_written || locations == &step.outputs;
        if (base.variable) stretch.variables.emplace_back(spots.back().base, locations == &step.outputs);
      }
    }
    if (step.needs.scratch_bytes > 0)
      spots.push_back(places_.of({Buffer::Home::kArena, step.needs.scratch_bytes, step.scratch_offset}));
    const bool is_in_place = spots[0] == spots[step.inputs.size()];
    for (auto first = kernel.dispatches.begin(); first != kernel.dispatches.end();) {
      const auto end = std::find_if_not(first + 1, kernel.dispatches.end(), std::mem_fn(&Dispatch::is_beside_previous));
      std::vector<Dispatch> beside(std::make_move_iterator(first), std::make_move_iterator(end));
      std::erase_if(beside, [&](const Dispatch& each) { return each.groups == 0 || (each.keeps_base && is_in_place); });
      std::vector<Access> accesses;
      for (const Dispatch& dispatch : beside) add_accesses(dispatch.record, spots, accesses);
      for (const Dispatch& dispatch : beside) add_slices(dispatch, spots, accesses, &dispatch == beside.data());
      first = end;
    }
  }

  const Schedule& schedule_;
  std::vector<AnyKernel> kernels_;
  double stretch_work_;
  Script script_;
  DevicePlaces places_;
  HostArena host_arena_;
  Hazards hazards_;
  std::array<std::vector<size_t>, 2> read_until_;  // for each side and buffer: the step after its last reader there
  std::array<std::set<int>, 2> lacking_;           // for each side: the buffers that only the other has
  std::map<int, Side> sides_;                      // where each buffer was written
  bool has_unread_checks_ = false;
};

}  // namespace

Script write_script(Schedule& schedule, const PlanOptions& options, const DeviceRules& rules) {
  std::vector<AnyKernel> kernels = choose_kernels(schedule, options, rules);
  return ScriptWriter(schedule, std::move(kernels), rules).write();
}

}  // namespace ongrad::vulkan
