// An element-wise step is held back, in an open group, until something other than its continuation needs it.
// Fusion looks at buffers rather than shapes, so views between two steps do not get in the way.
#include <algorithm>
#include <map>

#include "plan/backend.h"
#include "plan/passes.h"
#include "primitives/elementwise.h"

namespace ongrad {
namespace {

/// Bounds the tiles in the L1 cache, and how long a group keeps its inputs alive.
constexpr size_t kMostGroupSteps = kMaxChainValues / 4;

const Elementwise* elementwise_of(const Step& step) {
  return step.primitive() != nullptr ? step.primitive()->as<Elementwise>() : nullptr;
}

/// The input, walked in the order in which the step's output is stored.
Location walk_of(const Step& step, const Location& input) {
  return {input.buffer, input.layout.permuted(step.outputs[0].layout.axis_order()).coalesced()};
}

class Fuser {
 public:
  explicit Fuser(Schedule& schedule)
      : schedule_(schedule), group_of_(schedule.buffers.size(), kNone), readers_(schedule.buffers.size()) {
    for (const Step& step : schedule.steps) {
      for (const Location& input : step.inputs) ++readers_[input.buffer];
    }
  }

  void run(const Backend& backend) {
    for (Step& step : schedule_.steps) {
      if (elementwise_of(step) != nullptr && backend.fuses(step)) {
        join(std::move(step));
        continue;
      }
      // A held-back step must not see a variable's new value.
      const bool writes_variable = schedule_.buffers[step.outputs[0].buffer].home == Buffer::Home::kVariable;
      while (writes_variable && !groups_.empty()) close(groups_.begin()->first);
      for (const Location& input : step.inputs) close(group_of_[input.buffer]);
      steps_.push_back(std::move(step));
    }
    schedule_.steps = std::move(steps_);
  }

 private:
  static constexpr int kNone = -1;
  using Group = std::vector<Step>;

  bool reads_whole_buffer_in_order(const Location& walk) const {
    const Layout& layout = walk.layout;
    return layout.is_contiguous() && layout.count() * size_of(layout.dtype) == schedule_.buffers[walk.buffer].bytes;
  }

  void join(Step step) {
    for (Location& input : step.inputs) {
      input = walk_of(step, input);
      if (!reads_whole_buffer_in_order(input)) close(group_of_[input.buffer]);
    }
    Group group;
    for (const Location& input : step.inputs) {
      const auto found = groups_.find(group_of_[input.buffer]);
      if (found == groups_.end()) continue;
      if (group.size() + found->second.size() >= kMostGroupSteps) {
        close(found->first);
      } else {
        std::ranges::move(found->second, std::back_inserter(group));
        groups_.erase(found);
      }
    }
    group.push_back(std::move(step));
    // Buffers are numbered in the original order, which is the one that reads inputs before overwriting them.
    std::ranges::sort(group, {}, [](const Step& member) { return member.outputs[0].buffer; });
    for (const Step& member : group) group_of_[member.outputs[0].buffer] = next_group_;
    groups_.emplace(next_group_++, std::move(group));
  }

  void close(int id) {
    const auto found = groups_.find(id);
    if (found == groups_.end()) return;
    steps_.push_back(fused(found->second));
    groups_.erase(found);
  }

  Step fused(const Group& group) {
    Step step{{}, {}, {}, group.back().origin};
    ElementChain chain{group.back().outputs[0].layout.count(), {}, {}};
    const auto link_of = [&](const Location& input) {
      return std::ranges::find(group, input.buffer, [](const Step& member) { return member.outputs[0].buffer; });
    };
    for (const Step& member : group) {
      for (const Location& input : member.inputs) {
        if (link_of(input) != group.end()) {
          --readers_[input.buffer];
        } else if (std::ranges::find(step.inputs, input) == step.inputs.end()) {
          step.inputs.push_back(input);
          chain.sources.push_back(input.layout);
        }
      }
    }
    for (const Step& member : group) {
      const Location& output = member.outputs[0];
      ElementChain::Link link{elementwise_of(member)->op, output.layout.dtype, {}, readers_[output.buffer] > 0};
      for (const Location& input : member.inputs) {
        const auto earlier = link_of(input);
        link.arguments.push_back(earlier != group.end() ? step.inputs.size() + (earlier - group.begin())
                                                        : std::ranges::find(step.inputs, input) - step.inputs.begin());
      }
      if (link.is_output) step.outputs.push_back(output);
      chain.links.push_back(std::move(link));
    }
    step.work = std::move(chain);
    return step;
  }

  Schedule& schedule_;
  std::vector<int> group_of_;  // for each buffer; the group may have closed since
  std::vector<int> readers_;
  std::map<int, Group> groups_;
  int next_group_ = 0;
  std::vector<Step> steps_;
};

}  // namespace

void fuse_elementwise(Schedule& schedule, const Backend& backend) { Fuser(schedule).run(backend); }

}  // namespace ongrad
