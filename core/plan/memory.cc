// Decides where each step writes.
#include <algorithm>

#include "plan/arena_space.h"
#include "plan/passes.h"

namespace ongrad {
namespace {

constexpr int kNever = -1;

struct Usage {
  explicit Usage(const Schedule& schedule)
      : writer(schedule.buffers.size(), kNever), last_reader(schedule.buffers.size(), kNever) {
    for (int i = 0; i < std::ssize(schedule.steps); ++i) {
      const Step& step = schedule.steps[i];
      for (const Location& input : step.inputs) last_reader[input.buffer] = i;
      for (const Location& output : step.outputs) writer[output.buffer] = i;
      if (step.is_check()) last_check = i;
    }
  }

  std::vector<int> writer, last_reader;
  int last_check = kNever;
};

/// Whether the step may write buffer `output` over buffer `input`.
bool may_overwrite(const Schedule& schedule, const Step& step, int input, int output) {
  for (size_t i = 0; i < step.inputs.size(); ++i) {
    if (step.inputs[i].buffer != input) continue;
    const auto allows = [&](const Overwrite& pair) {
      return pair.input == i && step.outputs[pair.output].buffer == output;
    };
    if (schedule.buffers[input].bytes != schedule.buffers[output].bytes) return false;
    if (std::ranges::none_of(step.needs.overwrites, allows)) return false;
  }
  return true;
}

/// Whether the step that writes `buffer` may write it over the variable.
bool may_write_to(const Schedule& schedule, const Usage& usage, int buffer, int variable) {
  const int writer = usage.writer[buffer];
  return usage.last_reader[variable] <= writer && usage.last_check < writer &&
         may_overwrite(schedule, schedule.steps[writer], variable, buffer);
}

/// A tensor that has some rows replaced, or added to, is made where it ends up.
void move_bases_to(Schedule& schedule, const Usage& usage, int buffer, int target) {
  const bool is_variable = schedule.buffers[target].home == Buffer::Home::kVariable;
  while (schedule.steps[usage.writer[buffer]].primitive() != nullptr) {
    const Step& step = schedule.steps[usage.writer[buffer]];
    const int base = step.inputs[0].buffer;
    if (schedule.buffers[base].home != Buffer::Home::kArena || usage.last_reader[base] != usage.writer[buffer] ||
        !may_overwrite(schedule, step, base, buffer) || (is_variable && !may_write_to(schedule, usage, base, target)))
      return;
    schedule.buffers[base] = schedule.buffers[target];
    buffer = base;
  }
}

void elide_final_copies(Schedule& schedule) {
  const Usage usage(schedule);
  std::vector<bool> elided(schedule.steps.size());
  for (size_t i = 0; i < schedule.steps.size(); ++i) {
    const Step& copy = schedule.steps[i];
    if (!copy.is_copy()) continue;
    const int from = copy.inputs[0].buffer;
    const int to = copy.outputs[0].buffer;
    Buffer& source = schedule.buffers[from];
    const Buffer& target = schedule.buffers[to];
    if (source.home != Buffer::Home::kArena || target.home == Buffer::Home::kArena) continue;
    if (source.bytes != target.bytes || !copy.inputs[0].layout.is_contiguous()) continue;
    if (target.home == Buffer::Home::kVariable && !may_write_to(schedule, usage, from, to)) continue;
    move_bases_to(schedule, usage, from, to);
    source = target;
    elided[i] = true;
  }
  std::vector<Step> kept;
  for (size_t i = 0; i < elided.size(); ++i) {
    if (!elided[i]) kept.push_back(std::move(schedule.steps[i]));
  }
  schedule.steps = std::move(kept);
}

void assign_offsets(Schedule& schedule, const PlanOptions& options, size_t block_bytes) {
  const Usage usage(schedule);
  ArenaSpace space(block_bytes);
  constexpr size_t kUnplaced = SIZE_MAX;
  if (schedule.lends_results) schedule.result_offsets.assign(schedule.result_types.size(), kUnplaced);
  std::vector<bool> holds_space(schedule.buffers.size());
  for (int index = 0; index < std::ssize(schedule.steps); ++index) {
    Step& step = schedule.steps[index];
    const auto dies_here = [&](int buffer) { return holds_space[buffer] && usage.last_reader[buffer] <= index; };
    for (const Location& output : step.outputs) {
      Buffer& buffer = schedule.buffers[output.buffer];
      if (buffer.home == Buffer::Home::kResult && schedule.lends_results &&
          schedule.result_offsets[buffer.position] == kUnplaced)
        schedule.result_offsets[buffer.position] = space.take(buffer.bytes);
      if (buffer.home != Buffer::Home::kArena) continue;
      const auto donor = std::ranges::find_if(step.inputs, [&](const Location& input) {
        return options.write_in_place && dies_here(input.buffer) &&
               may_overwrite(schedule, step, input.buffer, output.buffer);
      });
      if (donor != step.inputs.end()) holds_space[donor->buffer] = false;
      buffer.position =
          donor != step.inputs.end() ? schedule.buffers[donor->buffer].position : space.take(buffer.bytes);
      holds_space[output.buffer] = true;
    }
    if (step.needs.scratch_bytes > 0) {
      step.scratch_offset = space.take(step.needs.scratch_bytes);
      space.release(step.scratch_offset, step.needs.scratch_bytes);
    }
    for (const auto* locations : {&step.inputs, &step.outputs}) {
      for (const Location& location : *locations) {
        if (!dies_here(location.buffer)) continue;
        space.release(schedule.buffers[location.buffer].position, schedule.buffers[location.buffer].bytes);
        holds_space[location.buffer] = false;
      }
    }
  }
  for (Buffer& buffer : schedule.buffers) {
    if (buffer.home == Buffer::Home::kResult && schedule.lends_results)
      buffer = {Buffer::Home::kArena, buffer.bytes, schedule.result_offsets[buffer.position]};
  }
  schedule.arena_bytes = space.size();
}

}  // namespace

void lay_out_memory(Schedule& schedule, const PlanOptions& options, size_t block_bytes) {
  if (options.write_in_place) elide_final_copies(schedule);
  assign_offsets(schedule, options, block_bytes);
}

}  // namespace ongrad
