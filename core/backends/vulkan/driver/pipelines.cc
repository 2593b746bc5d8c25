#include "backends/vulkan/driver/pipelines.h"

#include <array>

namespace ongrad::vulkan {

using PushConstants = std::array<uint64_t, 2>;

Pipelines::Pipelines(Connection& connection) : connection_(connection) {
  const VkPushConstantRange range{VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(PushConstants)};
  const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                        .pushConstantRangeCount = 1,
                                        .pPushConstantRanges = &range};
  connection.check(api().vkCreatePipelineLayout(connection.handle(), &info, nullptr, &layout_), "starting");
}

VkPipeline Pipelines::of(const Shader& shader) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = compiled_.find(shader); found != compiled_.end()) return found->second;
  const std::vector<uint32_t> spliced = shader.calls.empty() ? std::vector<uint32_t>() : spliced_chain(shader.calls);
  const std::span<const uint32_t> code = shader.calls.empty() ? spirv_of(shader.name) : spliced;
  std::vector<VkSpecializationMapEntry> entries;
  for (uint32_t id = 0; id < shader.constants.size(); ++id) entries.push_back({id, id * 4, 4});
  const VkSpecializationInfo constants{static_cast<uint32_t>(entries.size()), entries.data(), entries.size() * 4,
                                       shader.constants.data()};
  const VkShaderModuleCreateInfo source{
      .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code.size_bytes(), .pCode = code.data()};
  VkShaderModule module = VK_NULL_HANDLE;
  connection_.check(api().vkCreateShaderModule(connection_.handle(), &source, nullptr, &module), "compiling a shader");
  const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                         .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                   .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                   .module = module,
                                                   .pName = "main",
                                                   .pSpecializationInfo = &constants},
                                         .layout = layout_};
  VkPipeline pipeline = VK_NULL_HANDLE;
  const VkResult result =
      api().vkCreateComputePipelines(connection_.handle(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline);
  api().vkDestroyShaderModule(connection_.handle(), module, nullptr);
  connection_.check(result, "compiling a shader");
  return compiled_[shader] = pipeline;
}

void Pipelines::dispatch(VkCommandBuffer commands, const Shader& shader, VkDeviceAddress record, int64_t first_group,
                         int64_t groups) {
  const PushConstants constants{record, static_cast<uint64_t>(first_group)};
  api().vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, of(shader));
  api().vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(constants), constants.data());
  api().vkCmdDispatch(commands, static_cast<uint32_t>(groups), 1, 1);
}

}  // namespace ongrad::vulkan
