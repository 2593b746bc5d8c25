// Shaders as the driver has compiled them. Each is compiled when a plan first needs it, and then kept.
#pragma once

#include <map>
#include <mutex>

#include "backends/vulkan/driver/connection.h"
#include "backends/vulkan/driver/shader.h"

namespace ongrad::vulkan {

class Pipelines {
 public:
  explicit Pipelines(Connection& connection);

  VkPipeline of(const Shader& shader);
  /// Records a dispatch of so many groups, whose record lies at the address.
  void dispatch(VkCommandBuffer commands, const Shader& shader, VkDeviceAddress record, int64_t first_group,
                int64_t groups);

 private:
  Connection& connection_;
  VkPipelineLayout layout_ = VK_NULL_HANDLE;
  std::mutex mutex_;
  std::map<Shader, VkPipeline> compiled_;
};

}  // namespace ongrad::vulkan
