#include "backends/vulkan/driver/api.h"

#include "base/system.h"
#include "base/text.h"

namespace ongrad::vulkan {
namespace {

#if defined(_WIN32)
constexpr const char* kLoader = "vulkan-1.dll";
#else
constexpr const char* kLoader = "libvulkan.so.1";
#endif

Api load_api() {
  Api loaded;
  const auto find =
      reinterpret_cast<PFN_vkGetInstanceProcAddr>(system::find_function(kLoader, "vkGetInstanceProcAddr"));
  if (find == nullptr) return {.problem = text_of("the Vulkan loader, ", kLoader, ", is not installed")};
  const VkApplicationInfo application{
      .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Ongrad", .apiVersion = VK_API_VERSION_1_2};
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
  const VkResult result =
      reinterpret_cast<PFN_vkCreateInstance>(find(nullptr, "vkCreateInstance"))(&info, nullptr, &loaded.instance);
  if (result == VK_ERROR_INCOMPATIBLE_DRIVER) return {.problem = "no Vulkan driver is installed"};
  if (result != VK_SUCCESS) return {.problem = text_of("Vulkan did not start, with the error ", int{result})};
  loaded.process = system::process_id();
  system::stay_loaded();  // The instance is never destroyed, since a host may free its tensors as the process ends.
#define ONGRAD_LOAD(name) loaded.name = reinterpret_cast<PFN_##name>(find(loaded.instance, #name));
  ONGRAD_VULKAN_FUNCTIONS(ONGRAD_LOAD)
#undef ONGRAD_LOAD
  if (loaded.vkGetBufferDeviceAddress == nullptr) return {.problem = "the Vulkan loader is older than version 1.2"};
  return loaded;
}

}  // namespace

Api& api() {
  static Api* const instance = new Api(load_api());
  return *instance;
}

}  // namespace ongrad::vulkan
