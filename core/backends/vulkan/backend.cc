#include "backends/vulkan/backend.h"

#include "backends/vulkan/executor.h"
#include "backends/vulkan/kernels/kernels.h"
#include "base/text.h"
#include "primitives/recurrence.h"

namespace ongrad::vulkan {

VulkanBackend::VulkanBackend(Device& device)
    : device_(device), kernel_set_(text_of(device.connection.adapter.signature, " ", cpu_.kernel_set())) {}

bool VulkanBackend::supports(const Primitive& primitive, const Values& inputs) const {
  // A recurrent layer with no kernel unrolls into steps that the device has.
  if (!cpu_.supports(primitive, inputs) || primitive.as<ForwardSweep>() != nullptr) return false;
  return !primitive.can_decompose() || prefers_kernel(primitive, inputs);
}

bool VulkanBackend::fuses(const Step& step) const { return find_kernel(step).has_value(); }

std::unique_ptr<Plan> VulkanBackend::compile(Schedule schedule, const PlanOptions& options) const {
  device_.connection.require_alive();
  Script script =
      script_for(schedule, options, {device_.connection.adapter.largest_allocation, device_.isolates_tensors});
  return std::make_unique<Executor>(device_, schedule, std::move(script));
}

}  // namespace ongrad::vulkan
