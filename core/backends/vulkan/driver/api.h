// Vulkan's functions. The loader is opened at run time, so the library needs none unless a device is asked for.
#pragma once

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#include <string>

namespace ongrad::vulkan {

#define ONGRAD_VULKAN_FUNCTIONS(F)            \
  F(vkAllocateCommandBuffers)                 \
  F(vkAllocateMemory)                         \
  F(vkBeginCommandBuffer)                     \
  F(vkBindBufferMemory)                       \
  F(vkCmdBindPipeline)                        \
  F(vkCmdCopyBuffer)                          \
  F(vkCmdDispatch)                            \
  F(vkCmdFillBuffer)                          \
  F(vkCmdPipelineBarrier)                     \
  F(vkCmdPushConstants)                       \
  F(vkCmdResetQueryPool)                      \
  F(vkCmdWriteTimestamp)                      \
  F(vkCreateBuffer)                           \
  F(vkCreateCommandPool)                      \
  F(vkCreateComputePipelines)                 \
  F(vkCreateDevice)                           \
  F(vkCreatePipelineLayout)                   \
  F(vkCreateQueryPool)                        \
  F(vkCreateShaderModule)                     \
  F(vkDestroyBuffer)                          \
  F(vkDestroyCommandPool)                     \
  F(vkDestroyQueryPool)                       \
  F(vkDestroyShaderModule)                    \
  F(vkEndCommandBuffer)                       \
  F(vkEnumerateDeviceExtensionProperties)     \
  F(vkEnumeratePhysicalDevices)               \
  F(vkFreeMemory)                             \
  F(vkGetBufferDeviceAddress)                 \
  F(vkGetBufferMemoryRequirements)            \
  F(vkGetDeviceQueue)                         \
  F(vkGetPhysicalDeviceFeatures2)             \
  F(vkGetPhysicalDeviceMemoryProperties)      \
  F(vkGetPhysicalDeviceMemoryProperties2)     \
  F(vkGetPhysicalDeviceProperties)            \
  F(vkGetPhysicalDeviceProperties2)           \
  F(vkGetPhysicalDeviceQueueFamilyProperties) \
  F(vkGetQueryPoolResults)                    \
  F(vkMapMemory)                              \
  F(vkQueueSubmit)                            \
  F(vkQueueWaitIdle)                          \
  F(vkResetCommandPool)

struct Api {
  VkInstance instance = VK_NULL_HANDLE;
  std::string problem;  // why there is no instance
  int64_t process = 0;  // that made it
#define ONGRAD_DECLARE(name) PFN_##name name = nullptr;
  ONGRAD_VULKAN_FUNCTIONS(ONGRAD_DECLARE)
#undef ONGRAD_DECLARE
};

/// Loads them at the first call. Tests put failing functions in their place.
Api& api();

}  // namespace ongrad::vulkan
