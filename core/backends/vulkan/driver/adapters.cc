#include "backends/vulkan/driver/adapters.h"

#include <algorithm>
#include <map>

#include "base/text.h"

namespace ongrad::vulkan {
namespace {

/// Shaders hold offsets in 32 bits.
constexpr uint64_t kMostAllocationBytes = (uint64_t{1} << 31) - (1 << 16);

/// A family that can also draw is the one that drivers tune most.
bool choose_queue(Adapter& adapter) {
  uint32_t count = 0;
  api().vkGetPhysicalDeviceQueueFamilyProperties(adapter.handle, &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  api().vkGetPhysicalDeviceQueueFamilyProperties(adapter.handle, &count, families.data());
  const auto found = std::ranges::find_if(families, [](const VkQueueFamilyProperties& family) {
    return (family.queueFlags & VK_QUEUE_COMPUTE_BIT) != 0 && family.timestampValidBits > 0;
  });
  if (found == families.end()) return false;
  adapter.queue_family = static_cast<uint32_t>(found - families.begin());
  adapter.timestamp_bits = found->timestampValidBits;
  return true;
}

std::string examine(Adapter& adapter) {
  VkPhysicalDeviceVulkan12Properties newer{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES};
  VkPhysicalDeviceVulkan11Properties older{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES,
                                           .pNext = &newer};
  VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &older};
  api().vkGetPhysicalDeviceProperties2(adapter.handle, &all);
  VkPhysicalDeviceVulkan12Features has{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceFeatures2 base{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &has};
  api().vkGetPhysicalDeviceFeatures2(adapter.handle, &base);
  const VkPhysicalDeviceLimits& limits = all.properties.limits;
  adapter.largest_allocation = std::min(older.maxMemoryAllocationSize, kMostAllocationBytes) >> 16 << 16;
  adapter.tick_seconds = limits.timestampPeriod * 1e-9;

  if (newer.driverID == VK_DRIVER_ID_MESA_LLVMPIPE && VK_API_VERSION_MAJOR(all.properties.driverVersion) < 26)
    return "is a lavapipe from before Mesa 26, which may cut a long loop short and give wrong results";
  const std::pair<const char*, bool> needs[] = {
      {"bufferDeviceAddress", has.bufferDeviceAddress != 0},
      {"shaderInt64", base.features.shaderInt64 != 0},
      {"shaderInt8", has.shaderInt8 != 0},
      {"storageBuffer8BitAccess", has.storageBuffer8BitAccess != 0},
      {"shaderSignedZeroInfNanPreserveFloat32", newer.shaderSignedZeroInfNanPreserveFloat32 != 0},
      {"groups of 256 threads",
       std::min(limits.maxComputeWorkGroupInvocations, limits.maxComputeWorkGroupSize[0]) >= 256},
      {"32 KiB of shared memory", limits.maxComputeSharedMemorySize >= 32768},
      {"a compute queue with timestamps", choose_queue(adapter)}};
  std::string missing;
  for (const auto& [need, is_met] : needs) {
    if (!is_met) missing += text_of(missing.empty() ? "lacks " : ", ", need);
  }
  return missing;
}

bool has_extension(VkPhysicalDevice handle, std::string_view name) {
  uint32_t count = 0;
  api().vkEnumerateDeviceExtensionProperties(handle, nullptr, &count, nullptr);
  std::vector<VkExtensionProperties> all(count);
  api().vkEnumerateDeviceExtensionProperties(handle, nullptr, &count, all.data());
  return std::ranges::any_of(all, [&](const VkExtensionProperties& each) { return each.extensionName == name; });
}

Adapter adapter_of(VkPhysicalDevice handle) {
  VkPhysicalDeviceProperties properties{};
  api().vkGetPhysicalDeviceProperties(handle, &properties);
  Adapter adapter{.handle = handle, .name = properties.deviceName, .type = properties.deviceType};
  adapter.signature = text_of(adapter.name, " ", properties.driverVersion);
  api().vkGetPhysicalDeviceMemoryProperties(handle, &adapter.memory);
  for (uint32_t i = 0; i < adapter.memory.memoryHeapCount; ++i) {
    const VkMemoryHeap& heap = adapter.memory.memoryHeaps[i];
    // An integrated GPU may call only a small part of the shared memory its own.
    const bool will_do = !adapter.is_card() || (heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0;
    if (will_do && heap.size > adapter.memory_bytes)
      std::tie(adapter.heap, adapter.memory_bytes) = std::pair(i, heap.size);
  }
  adapter.has_budget = has_extension(handle, VK_EXT_MEMORY_BUDGET_EXTENSION_NAME);
  adapter.problem = properties.apiVersion < VK_API_VERSION_1_2 ? "lacks Vulkan 1.2" : examine(adapter);
  return adapter;
}

}  // namespace

int64_t Adapter::budget_left() const {
  if (!has_budget) return INT64_MAX;
  VkPhysicalDeviceMemoryBudgetPropertiesEXT budget{.sType =
                                                       VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT};
  VkPhysicalDeviceMemoryProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_PROPERTIES_2,
                                        .pNext = &budget};
  api().vkGetPhysicalDeviceMemoryProperties2(handle, &all);
  return static_cast<int64_t>(budget.heapBudget[heap] - budget.heapUsage[heap]);
}

std::vector<Adapter> list_adapters() {
  uint32_t count = 0;
  if (!api().problem.empty() || api().vkEnumeratePhysicalDevices(api().instance, &count, nullptr) < 0) return {};
  std::vector<VkPhysicalDevice> handles(count);
  if (api().vkEnumeratePhysicalDevices(api().instance, &count, handles.data()) < 0) return {};
  handles.resize(count);
  std::vector<Adapter> adapters;
  std::map<std::string, int> namesakes;
  for (VkPhysicalDevice handle : handles) {
    Adapter& adapter = adapters.emplace_back(adapter_of(handle));
    if (const int number = ++namesakes[adapter.name]; number > 1) adapter.name += text_of(" #", number);
  }
  std::ranges::stable_sort(adapters, std::greater(), [](const Adapter& adapter) {
    return std::tuple(!adapter.is_software(), adapter.is_card(), adapter.memory_bytes);
  });
  return adapters;
}

}  // namespace ongrad::vulkan
