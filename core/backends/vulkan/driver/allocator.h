// The device's memory. Drivers allow few allocations, so small ones share a chunk.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "backends/vulkan/driver/connection.h"

namespace ongrad::vulkan {

/// Some bytes of a buffer. It keeps them allocated.
struct Range {
  std::shared_ptr<void> owner;
  VkBuffer buffer = VK_NULL_HANDLE;
  VkDeviceAddress address = 0;
  size_t offset = 0, bytes = 0;

  Range part(size_t start, size_t size) const { return {owner, buffer, address + start, offset + start, size}; }
};

class Allocator {
 public:
  /// Without pooling, each allocation is a buffer of its own, whose ends the validation layers watch.
  Allocator(Connection& connection, bool pools) : connection_(connection), pools_(pools) {}

  /// Aligned, and padded to whole vectors of four floats.
  Range allocate(size_t bytes);
  /// Memory that both sides see, at `mapped` for the host.
  Range allocate_staging(size_t bytes, std::byte*& mapped);
  int64_t bytes_left() const;

 private:
  struct Block;
  struct Chunk;

  std::shared_ptr<Block> new_block(size_t bytes, bool is_staging);
  [[noreturn]] void refuse(size_t bytes) const;

  Connection& connection_;
  bool pools_;
  std::atomic<int64_t> bytes_in_use_ = 0;
  std::mutex mutex_;  // for the chunks, and the room in each
  std::vector<std::weak_ptr<Chunk>> chunks_;
};

}  // namespace ongrad::vulkan
