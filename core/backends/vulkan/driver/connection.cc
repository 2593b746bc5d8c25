#include "backends/vulkan/driver/connection.h"

#include "base/error.h"
#include "base/system.h"

namespace ongrad::vulkan {

Connection::Connection(Adapter opened) : adapter(std::move(opened)) {
  require_alive();
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = adapter.queue_family,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkPhysicalDeviceVulkan12Features newer{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                               .storageBuffer8BitAccess = VK_TRUE,
                                               .shaderInt8 = VK_TRUE,
                                               .bufferDeviceAddress = VK_TRUE};
  const VkPhysicalDeviceFeatures features{.shaderInt64 = VK_TRUE};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &newer,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .pEnabledFeatures = &features};
  check(api().vkCreateDevice(adapter.handle, &info, nullptr, &handle_), "starting");
}

void Connection::check(VkResult result, const char* doing) {
  if (result == VK_SUCCESS) return;
  if (result == VK_ERROR_DEVICE_LOST) check_or_lose(result);
  if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY || result == VK_ERROR_OUT_OF_HOST_MEMORY)
    fail(ErrorCode::kOutOfMemory, "the device ", in_quotes(adapter.name), " ran out of memory while ", doing);
  fail(ErrorCode::kDevice, "the device ", in_quotes(adapter.name), " failed while ", doing, ", with Vulkan's error ",
       int{result});
}

void Connection::check_or_lose(VkResult result) {
  if (result == VK_SUCCESS) return;
  loss_ = result;
  require_alive();
}

bool Connection::is_inherited() { return system::process_id() != api().process; }

void Connection::require_alive() const {
  if (is_inherited()) {
    fail(ErrorCode::kDevice, "the device ", in_quotes(adapter.name),
         " belongs to the process that this one was forked from; spawn a new process instead");
  }
  if (!is_lost()) return;
  fail(ErrorCode::kDevice, "the device ", in_quotes(adapter.name), " was lost (Vulkan's error ", int{loss_.load()},
       "), and the weights and optimizer state that it held are gone. The last checkpoint is whole: load the model "
       "again, and resume from that with a new trainer");
}

}  // namespace ongrad::vulkan
