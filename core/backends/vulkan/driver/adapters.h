// The devices that the drivers offer, and whether each has what the shaders need.
#pragma once

#include <string>
#include <vector>

#include "backends/vulkan/driver/api.h"

namespace ongrad::vulkan {

struct Adapter {
  VkPhysicalDevice handle;
  std::string name;       // which no other has
  std::string signature;  // Two with the same round alike.
  std::string problem;    // why it cannot be used, if it cannot
  VkPhysicalDeviceType type;
  VkPhysicalDeviceMemoryProperties memory;
  uint64_t memory_bytes, largest_allocation;
  uint32_t heap;  // that holds the tensors
  bool has_budget;
  uint32_t queue_family, timestamp_bits;
  double tick_seconds;

  bool is_software() const { return type == VK_PHYSICAL_DEVICE_TYPE_CPU; }
  bool is_card() const { return type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU; }
  /// What the driver would still give, beside the desktop and other programs. INT64_MAX if it does not say.
  int64_t budget_left() const;
};

/// The best first: cards before integrated GPUs, and then by memory. Empty if there is no driver.
std::vector<Adapter> list_adapters();

}  // namespace ongrad::vulkan
