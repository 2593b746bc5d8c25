#include "backends/vulkan/driver/hazards.h"

#include <algorithm>

namespace ongrad::vulkan {

bool Hazards::add(std::span<const Access> accesses) {
  constexpr size_t kMostPending = 4096;  // An extra barrier costs less than searching more.
  const auto conflicts = [&](const Access& access) {
    return std::ranges::any_of(pending_, [&](const Access& earlier) { return access.conflicts_with(earlier); });
  };
  const bool needs_barrier = pending_.size() > kMostPending || std::ranges::any_of(accesses, conflicts);
  if (needs_barrier) clear();
  pending_.insert(pending_.end(), accesses.begin(), accesses.end());
  return needs_barrier;
}

}  // namespace ongrad::vulkan
