#include "plan/arena_space.h"

#include <algorithm>

#include "base/tensor.h"

namespace ongrad {
namespace {

size_t padded_size(size_t bytes) { return round_up(std::max<size_t>(bytes, 1), kAlignment); }

}  // namespace

size_t ArenaSpace::start_from(size_t offset, size_t bytes) const {
  const size_t inside = offset % block_bytes_;
  return inside == 0 || bytes <= block_bytes_ - inside ? offset : offset - inside + block_bytes_;
}

bool ArenaSpace::fits(std::pair<size_t, size_t> gap, size_t bytes) const {
  return gap.second >= bytes && start_from(gap.first, bytes) + bytes <= gap.first + gap.second;
}

bool ArenaSpace::has_room(size_t bytes) const {
  return std::ranges::any_of(free_, [&](const auto& gap) { return fits(gap, padded_size(bytes)); });
}

size_t ArenaSpace::take(size_t bytes) {
  bytes = padded_size(bytes);
  auto best = free_.end();
  for (auto gap = free_.begin(); gap != free_.end(); ++gap) {
    if (fits(*gap, bytes) && (best == free_.end() || gap->second < best->second)) best = gap;
  }
  if (best == free_.end()) {
    const bool ends_free = !free_.empty() && free_.rbegin()->first + free_.rbegin()->second == size_;
    best = ends_free ? std::prev(free_.end()) : free_.emplace(size_, 0).first;
    size_ = start_from(best->first, bytes) + bytes;
    best->second = size_ - best->first;
  }
  const auto [offset, available] = *best;
  const size_t start = start_from(offset, bytes);
  free_.erase(best);
  if (start > offset) free_.emplace(offset, start - offset);
  if (offset + available > start + bytes) free_.emplace(start + bytes, offset + available - start - bytes);
  return start;
}

void ArenaSpace::release(size_t offset, size_t bytes) {
  auto gap = free_.emplace(offset, padded_size(bytes)).first;
  if (gap != free_.begin() && std::prev(gap)->first + std::prev(gap)->second == offset) --gap;
  for (auto next = std::next(gap); next != free_.end() && next->first == gap->first + gap->second;) {
    gap->second += next->second;
    next = free_.erase(next);
  }
}

}  // namespace ongrad
