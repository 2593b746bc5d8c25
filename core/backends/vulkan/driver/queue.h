// What the device is asked to do, in order. Only `download` and `finish` wait for it. Any thread may call.
#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "backends/vulkan/driver/allocator.h"
#include "backends/vulkan/driver/commands.h"
#include "backends/vulkan/driver/hazards.h"

namespace ongrad::vulkan {

struct Download {
  Range from;
  std::byte* to;
};

class Queue {
 public:
  Queue(Connection& connection, Allocator& allocator);

  /// It has read `from` when it returns.
  void upload(const std::byte* from, const Range& to);
  void copy(const Range& from, const Range& to);
  void fill(const Range& to, uint32_t word);
  /// The caller keeps the commands, and the memory that they use, until the queue has finished.
  void submit(VkCommandBuffer commands);
  void download(std::span<const Download> downloads);
  void finish() { download({}); }

 private:
  std::unique_lock<std::mutex> lock();
  /// The buffer that collects transfers, after any barrier that these accesses need.
  VkCommandBuffer transfers_for(std::span<const Access> accesses);
  void add_copy(const Range& from, const Range& to);
  /// As many of the bytes as fit. If none do, it waits for the device first.
  Range take_staging(size_t bytes);
  /// One that fails for want of memory has done nothing, so its transfers go with the next.
  VkResult send(VkCommandBuffer after_transfers);
  void wait();

  Connection& connection_;
  VkQueue queue_ = VK_NULL_HANDLE;
  std::mutex mutex_;
  CommandPool pool_;
  VkCommandBuffer transfers_ = VK_NULL_HANDLE;
  std::vector<VkCommandBuffer> unsent_;
  Hazards hazards_;
  std::byte* mapped_ = nullptr;
  Range staging_;
  size_t staged_ = 0;
  std::vector<std::shared_ptr<void>> in_use_;
  std::vector<Download> arrivals_;  // from the staging buffer
};

}  // namespace ongrad::vulkan
