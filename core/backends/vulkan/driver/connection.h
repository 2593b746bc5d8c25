// An opened device, and the errors that its driver's results become. It lasts as long as the process.
#pragma once

#include <atomic>

#include "backends/vulkan/driver/adapters.h"

namespace ongrad::vulkan {

class Connection {
 public:
  explicit Connection(Adapter opened);

  VkDevice handle() const { return handle_; }

  /// Throws unless the call succeeded. `doing` is such as "compiling a shader".
  void check(VkResult result, const char* doing);
  /// The same for a call after whose failure nobody knows what the device has done.
  void check_or_lose(VkResult result);

  bool is_lost() const { return loss_ != VK_SUCCESS; }
  /// Whether this process is the child of a fork, which has none of the driver's threads.
  static bool is_inherited();
  /// Throws if it is either.
  void require_alive() const;

  const Adapter adapter;

 private:
  VkDevice handle_ = VK_NULL_HANDLE;
  std::atomic<VkResult> loss_ = VK_SUCCESS;
};

}  // namespace ongrad::vulkan
