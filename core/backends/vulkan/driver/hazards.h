// Where barriers go. A device runs commands in any order, or at once, until it meets one.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace ongrad::vulkan {

struct Access {
  uint64_t start, bytes;
  bool is_write;

  bool conflicts_with(const Access& other) const {
    return (is_write || other.is_write) && start < other.start + other.bytes && other.start < start + bytes;
  }
};

/// What the commands since the last barrier have touched.
class Hazards {
 public:
  /// Adds a command, and says whether a barrier must come before it.
  bool add(std::span<const Access> accesses);
  void clear() { pending_.clear(); }

 private:
  std::vector<Access> pending_;
};

}  // namespace ongrad::vulkan
