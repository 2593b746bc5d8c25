#include "backends/cpu/elementwise/chain.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/limits.h"

namespace ongrad {
namespace {

constexpr int64_t kUsualTile = 512;
constexpr int64_t kLongestTile = 1024;

/// Copies elements `first` to `first + count` of a row-major walk.
template <class T>
void read_walk(const Layout& walk, const std::byte* source, int64_t first, int64_t count, std::byte* tile) {
  const size_t outer_rank = walk.shape.size() - 1;
  const int64_t width = walk.shape.back();
  const int64_t step = walk.strides.back();
  std::array<int64_t, kMaxRank> index;  // NOLINT(*-member-init): only `outer_rank` entries are used
  const T* row = reinterpret_cast<const T*>(source);
  int64_t rest = first / width;
  for (size_t axis = outer_rank; axis-- > 0; rest /= walk.shape[axis]) {
    index[axis] = rest % walk.shape[axis];
    row += index[axis] * walk.strides[axis];
  }
  T* out = reinterpret_cast<T*>(tile);
  for (int64_t column = first % width;; column = 0) {
    const int64_t run = std::min(count, width - column);
    if (step == 1) {
      std::copy_n(row + column, run, out);
    } else if (step == 0) {
      std::fill_n(out, run, *row);
    } else {
      for (int64_t i = 0; i < run; ++i) out[i] = row[(column + i) * step];
    }
    out += run;
    count -= run;
    if (count == 0) return;
    for (size_t axis = outer_rank; axis-- > 0;) {
      if (++index[axis] < walk.shape[axis]) {
        row += walk.strides[axis];
        break;
      }
      row -= (walk.shape[axis] - 1) * walk.strides[axis];
      index[axis] = 0;
    }
  }
}

/// Within each `span` elements, a walk repeats itself after every `period`.
struct Repetition {
  int64_t period, span;
};

/// Along the outermost axis that repeats few enough elements for a tile.
Repetition repetition_of(const Layout& walk) {
  for (size_t axis = 0; axis < walk.shape.size(); ++axis) {
    const int64_t period = element_count(std::span(walk.shape).subspan(axis + 1));
    if (walk.strides[axis] == 0 && period <= kLongestTile) return {period, period * walk.shape[axis]};
  }
  return {1, 1};
}

/// A multiple of the periods of as many broadcast sources as fit, since one tile of those then serves the next too.
/// If a source has long rows, a divisor of their length, since it is then read where it lies.
int64_t choose_tile(const Layouts& walks, int64_t count) {
  constexpr int64_t kShortestTile = 192;
  if (count <= kLongestTile) return std::max<int64_t>(count, 1);
  int64_t unit = 1;
  for (const Layout& walk : walks) {
    const int64_t period = repetition_of(walk).period;
    if (std::lcm(unit, period) <= kLongestTile) unit = std::lcm(unit, period);
  }
  if (std::lcm(unit, 16) <= kLongestTile) unit = std::lcm(unit, 16);  // whole vectors
  for (const Layout& walk : walks) {
    if (walk.shape.size() == 1 || walk.strides.back() != 1 || repetition_of(walk).span > 1) continue;
    for (int64_t tile = kLongestTile / unit * unit; tile >= kShortestTile; tile -= unit) {
      if (walk.shape.back() % tile == 0) return tile;
    }
  }
  return std::max<int64_t>(kUsualTile / unit, 1) * unit;
}

class ChainRunner {
 public:
  explicit ChainRunner(const ElementChain& chain) : count_(chain.count), source_count_(chain.sources.size()) {
    Layouts walks;
    for (const Layout& source : chain.sources) walks.push_back(source.coalesced());
    tile_ = choose_tile(walks, count_);
    tiles_per_task_ = ceil_div(kTaskElements, tile_);
    for (size_t i = 0; i < walks.size(); ++i) add_source(i, walks[i]);
    add_links(chain);
  }

  size_t scratch_bytes() const { return scratch_bytes_; }
  const std::vector<Overwrite>& overwrites() const { return overwrites_; }

  void operator()(const KernelCall& call) const {
    const int64_t size = tiles_per_task_ * tile_;
    call.for_each_task(ceil_div(count_, size), [&](int64_t task, std::byte* scratch) {
      run_range(call, scratch, task * size, std::min(count_, (task + 1) * size));
    });
  }

 private:
  /// Where a value of the chain is: directly in an operand, or in a tile of scratch.
  struct Place {
    DType dtype;
    size_t element_size;
    bool in_operand;
    size_t index;  // the operand, or the offset in scratch
  };

  struct Read {
    size_t source;
    Layout walk;
    void (*read)(const Layout&, const std::byte*, int64_t, int64_t, std::byte*);  // null if it is read where it lies
    int64_t span;  // Whole tiles within one such stretch are the same.
  };

  struct Step {
    ElementLoop loop;
    std::array<size_t, 3> arguments;
  };

  Place new_tile(DType dtype) {
    const Place place{dtype, size_of(dtype), false, scratch_bytes_};
    scratch_bytes_ += round_up(tile_, 64) * place.element_size;
    return place;
  }

  void add_source(size_t index, const Layout& walk) {
    if (walk.is_contiguous()) return places_.push_back({walk.dtype, size_of(walk.dtype), true, index});
    places_.push_back(new_tile(walk.dtype));
    const auto read = visit_width(walk.dtype, []<class T>(T) { return read_walk<T>; });
    const bool is_in_place = walk.strides.back() == 1 && walk.shape.back() % tile_ == 0;
    const auto [period, span] = repetition_of(walk);
    reads_.push_back({index, walk, is_in_place ? nullptr : read, tile_ % period == 0 ? span : 1});
  }

  void add_links(const ElementChain& chain) {
    std::vector<size_t> last_use(source_count_ + chain.links.size());
    for (size_t i = 0; i < chain.links.size(); ++i) {
      for (const size_t argument : chain.links[i].arguments) last_use[argument] = i;
    }
    std::vector<Place> spare;
    size_t outputs = 0;
    for (size_t i = 0; i < chain.links.size(); ++i) {
      const ElementChain::Link& link = chain.links[i];
      Step step{element_loop(link.op, places_[link.arguments.back()].dtype, link.result), {}};
      std::ranges::copy(link.arguments, step.arguments.begin());
      steps_.push_back(step);
      for (size_t value = source_count_; value < places_.size(); ++value) {
        if (last_use[value] == i && !places_[value].in_operand) spare.push_back(places_[value]);
      }
      if (link.is_output) {
        for (size_t source = 0; source < source_count_; ++source) {
          const bool alike = places_[source].in_operand && places_[source].dtype == link.result;
          if (alike && last_use[source] <= i) overwrites_.push_back({source, outputs});
        }
        places_.push_back({link.result, size_of(link.result), true, source_count_ + outputs++});
      } else if (const auto reused = std::ranges::find(spare, link.result, &Place::dtype); reused != spare.end()) {
        places_.push_back(*reused);
        spare.erase(reused);
      } else {
        places_.push_back(new_tile(link.result));
      }
    }
  }

  void run_range(const KernelCall& call, std::byte* scratch, int64_t begin, int64_t end) const {
    std::array<std::byte*, kMaxChainValues> at;        // NOLINT(*-member-init): set for each tile
    std::array<int64_t, kMaxChainValues> valid_until;  // NOLINT(*-member-init): set for each read
    std::fill_n(valid_until.begin(), reads_.size(), 0);
    for (int64_t first = begin; first < end; first += tile_) {
      const int64_t count = std::min(tile_, end - first);
      for (size_t i = 0; i < places_.size(); ++i) {
        const Place& place = places_[i];
        at[i] = place.in_operand ? call.operand<std::byte>(place.index) + first * place.element_size
                                 : scratch + place.index;
      }
      for (size_t i = 0; i < reads_.size(); ++i) {
        const auto& [source, walk, read, span] = reads_[i];
        if (read == nullptr) {
          at[source] = call.operand<std::byte>(source) +
                       offset_at(first, walk.shape, walk.strides) * places_[source].element_size;
        } else if (first + count > valid_until[i]) {
          read(walk, call.operand<std::byte>(source), first, count, at[source]);
          valid_until[i] = round_up(first + 1, span);
        }
      }
      for (size_t i = 0; i < steps_.size(); ++i) {
        const auto& [a, b, c] = steps_[i].arguments;
        steps_[i].loop(at[source_count_ + i], at[a], at[b], at[c], count);
      }
    }
  }

  int64_t count_;
  size_t source_count_;
  int64_t tile_ = 0;
  int64_t tiles_per_task_ = 0;
  size_t scratch_bytes_ = 0;
  std::vector<Place> places_;
  std::vector<Read> reads_;
  std::vector<Step> steps_;
  std::vector<Overwrite> overwrites_;
};

}  // namespace

Kernel elementwise_kernel(const ElementChain& chain) {
  const ChainRunner runner(chain);
  return named("element-wise", chain.count * std::ssize(chain.links),
               {runner, 0, runner.scratch_bytes(), runner.overwrites()});
}

}  // namespace ongrad
