// The forward steps are cut into segments. Only what crosses a cut is kept for the gradient, which runs a segment's
// steps again when it first needs one of their results. They are the same steps on the same inputs, so no bit changes.
#include <algorithm>
#include <numeric>

#include "plan/passes.h"

namespace ongrad {
namespace {

/// Small element-wise steps of the gradient may have been moved among the forward ones.
bool starts_gradient(const Step& step) {
  return step.origin.is_gradient && !std::holds_alternative<ElementChain>(step.work);
}

class Recomputation {
 public:
  explicit Recomputation(Schedule& schedule)
      : schedule_(schedule),
        forward_(static_cast<int>(std::ranges::find_if(schedule.steps, starts_gradient) - schedule.steps.begin())),
        lives_(schedule.buffers.size()) {
    for (int i = 0; i < std::ssize(schedule.steps); ++i) note(i, schedule.steps[i]);
  }

  void run() && {
    const std::vector<int> cuts = best_cuts();
    for (Life& life : lives_) {
      const auto end = std::ranges::upper_bound(cuts, life.writer);
      // The last segment would run again at once.
      life.is_dropped = life.may_drop && end != cuts.end() && life.last_forward_reader < *end;
    }
    std::vector<Step> backward(std::make_move_iterator(schedule_.steps.begin() + forward_),
                               std::make_move_iterator(schedule_.steps.end()));
    schedule_.steps.resize(forward_);
    for (Step& step : backward) {
      for (const int index : steps_to_repeat_for(step)) repeat(index);
      read_copies(step);
      schedule_.steps.push_back(std::move(step));
    }
  }

 private:
  struct Life {
    int writer = -1, last_forward_reader = -1;  // for what the forward steps write in the arena
    bool may_drop = false, is_saved = false, is_dropped = false;
    int copy = -1;  // the buffer that holds it again
  };

  double bytes_of(size_t buffer) const { return static_cast<double>(schedule_.buffers[buffer].bytes); }
  bool is_in_arena(const Location& location) const {
    return schedule_.buffers[location.buffer].home == Buffer::Home::kArena;
  }

  void note(int index, const Step& step) {
    double largest_input = 0;
    for (const Location& input : step.inputs) {
      Life& life = lives_[input.buffer];
      index < forward_ ? void(life.last_forward_reader = index) : void(life.is_saved = true);
      if (is_in_arena(input)) largest_input = std::max(largest_input, bytes_of(input.buffer));
      // What is handed out may be copied after a variable has changed.
      if (step.is_copy() && !is_in_arena(step.outputs[0])) life.may_drop = false;
    }
    for (const Location& output : step.outputs) {
      if (index >= forward_ || !is_in_arena(output)) continue;
      // A sum of many elements costs little to keep, and much to compute.
      const bool is_small = step.outputs.size() == 1 && 32 * bytes_of(output.buffer) < largest_input;
      lives_[output.buffer] = {index, index,
                               !is_small && !step.is_check() && !std::holds_alternative<HostCall>(step.work)};
    }
  }

  /// Each cut lies before a step. It tries segments of many sizes, and takes those that need the least memory.
  std::vector<int> best_cuts() const {
    std::vector<double> crossing(forward_ + 2);  // the bytes that a cut before each step would keep
    std::vector<double> saved(forward_ + 1);     // the bytes that the gradient reads of the steps before it
    for (size_t buffer = 0; buffer < lives_.size(); ++buffer) {
      const Life& life = lives_[buffer];
      if (!life.may_drop) continue;
      crossing[life.writer + 1] += bytes_of(buffer);
      crossing[life.last_forward_reader + 1] -= bytes_of(buffer);
      if (life.is_saved) saved[life.writer + 1] += bytes_of(buffer);
    }
    std::partial_sum(crossing.begin(), crossing.end(), crossing.begin());
    std::partial_sum(saved.begin(), saved.end(), saved.begin());
    // Steps whose results only cross a cut need not run again. The bytes that they read decide between like cuts.
    double spared = 0;
    for (int i = 0; i < forward_; ++i) {
      if (i > 0 && saved[i] != saved[i - 1]) spared = 0;
      for (const Location& input : schedule_.steps[i].inputs) spared += bytes_of(input.buffer);
      crossing[i + 1] -= std::min(spared / 256, crossing[i + 1] / 8);
    }
    std::vector<int> best;
    double least = saved.back();
    for (int segments = 2; segments <= std::min(forward_, 4096); segments += segments / 8 + 1) {
      const std::vector<int> cuts = cuts_for(saved.back() / segments, crossing, saved);
      if (const double bytes = bytes_held_with(cuts, saved); bytes < least)
        std::tie(least, best) = std::pair(bytes, cuts);
    }
    return best;
  }

  /// Each segment ends at the narrowest place where it has saved about that many bytes.
  std::vector<int> cuts_for(double bytes, const std::vector<double>& crossing, const std::vector<double>& saved) const {
    std::vector<int> cuts;
    for (int start = 0; saved.back() - saved[start] > bytes;) {
      int cut = forward_;
      for (int i = start + 1; i < forward_ && (cut == forward_ || saved[i] - saved[start] <= 1.25 * bytes); ++i) {
        if (saved[i] - saved[start] >= bytes / 2 && (cut == forward_ || crossing[i] <= crossing[cut])) cut = i;
      }
      if (cut == forward_) break;
      start = cuts.emplace_back(cut);
    }
    return cuts;
  }

  double bytes_held_with(const std::vector<int>& cuts, const std::vector<double>& saved) const {
    double largest = saved.back() - (cuts.empty() ? 0 : saved[cuts.back()]);
    for (size_t i = 0; i < cuts.size(); ++i)
      largest = std::max(largest, saved[cuts[i]] - (i > 0 ? saved[cuts[i - 1]] : 0));
    double kept = 0;
    for (size_t buffer = 0; buffer < lives_.size(); ++buffer) {
      const auto end = std::ranges::upper_bound(cuts, lives_[buffer].writer);
      if (lives_[buffer].may_drop && end != cuts.end() && lives_[buffer].last_forward_reader >= *end)
        kept += bytes_of(buffer);
    }
    return kept + largest;
  }

  /// In their first order. It gives their outputs new buffers.
  std::vector<int> steps_to_repeat_for(const Step& reader) {
    std::vector<int> found;
    const auto find_missing = [&](const Step& step) {
      for (const Location& input : step.inputs) {
        if (!lives_[input.buffer].is_dropped || lives_[input.buffer].copy >= 0) continue;
        for (const Location& output : schedule_.steps[found.emplace_back(lives_[input.buffer].writer)].outputs) {
          lives_[output.buffer].copy = static_cast<int>(schedule_.buffers.size());
          schedule_.buffers.push_back({Buffer::Home::kArena, schedule_.buffers[output.buffer].bytes});
        }
      }
    };
    find_missing(reader);
    for (size_t done = 0; done < found.size();) find_missing(schedule_.steps[found[done++]]);
    std::ranges::sort(found);
    return found;
  }

  void read_copies(Step& step) const {
    for (Location& input : step.inputs) {
      if (lives_[input.buffer].is_dropped) input.buffer = lives_[input.buffer].copy;
    }
  }

  void repeat(int index) {
    Step step = schedule_.steps[index];
    read_copies(step);
    for (Location& output : step.outputs) output.buffer = lives_[output.buffer].copy;
    schedule_.steps.push_back(std::move(step));
  }

  Schedule& schedule_;
  int forward_;  // how many steps come before the gradient's
  std::vector<Life> lives_;
};

}  // namespace

void recompute_activations(Schedule& schedule) { Recomputation(schedule).run(); }

}  // namespace ongrad
