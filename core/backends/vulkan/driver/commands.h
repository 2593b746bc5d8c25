// Command buffers, and the timestamps that a profiler has written between their commands.
#pragma once

#include <vector>

#include "backends/vulkan/driver/connection.h"

namespace ongrad::vulkan {

/// Later commands see all that earlier ones have written.
void add_barrier(VkCommandBuffer commands);
/// The host sees what earlier copies have written.
void add_host_barrier(VkCommandBuffer commands);

/// One thread uses it at a time. The device must have finished its buffers before it is reset or destroyed.
class CommandPool {
 public:
  explicit CommandPool(Connection& connection);
  ~CommandPool();
  CommandPool(const CommandPool&) = delete;
  CommandPool& operator=(const CommandPool&) = delete;

  /// A buffer that starts with a barrier.
  VkCommandBuffer begin();
  /// `begin` may now give the same buffers again.
  void reset();

 private:
  Connection& connection_;
  VkCommandPool pool_ = VK_NULL_HANDLE;
  std::vector<VkCommandBuffer> buffers_;
  size_t used_ = 0;
};

class Timestamps {
 public:
  Timestamps(Connection& connection, VkCommandBuffer commands, size_t most);
  ~Timestamps();
  Timestamps(const Timestamps&) = delete;
  Timestamps& operator=(const Timestamps&) = delete;

  /// When all earlier commands have ended. No later one starts before.
  void add();
  /// From the first to each, once the commands have run.
  std::vector<double> seconds() const;

 private:
  Connection& connection_;
  VkCommandBuffer commands_;
  VkQueryPool pool_ = VK_NULL_HANDLE;
  uint32_t count_ = 0;
};

}  // namespace ongrad::vulkan
