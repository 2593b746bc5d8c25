// Hands out offsets in a stretch of memory: the best fit among the freed blocks, or else at its growing end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>

namespace ongrad {

class ArenaSpace {
 public:
  /// Nothing that fits in a block of so many bytes crosses from one into the next.
  explicit ArenaSpace(size_t block_bytes = SIZE_MAX) : block_bytes_(block_bytes) {}

  size_t size() const { return size_; }
  /// Whether `take` would leave the size as it is.
  bool has_room(size_t bytes) const;
  size_t take(size_t bytes);
  void release(size_t offset, size_t bytes);

 private:
  size_t start_from(size_t offset, size_t bytes) const;
  bool fits(std::pair<size_t, size_t> gap, size_t bytes) const;

  size_t block_bytes_;
  std::map<size_t, size_t> free_;  // sizes by offset
  size_t size_ = 0;
};

}  // namespace ongrad
