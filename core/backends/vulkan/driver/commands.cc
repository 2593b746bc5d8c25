#include "backends/vulkan/driver/commands.h"

namespace ongrad::vulkan {

void add_barrier(VkCommandBuffer commands) {
  constexpr VkPipelineStageFlags kStages = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
  constexpr VkAccessFlags kWrites = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;
  const VkMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                .srcAccessMask = kWrites,
                                .dstAccessMask = kWrites | VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT};
  api().vkCmdPipelineBarrier(commands, kStages, kStages, 0, 1, &barrier, 0, nullptr, 0, nullptr);
}

void add_host_barrier(VkCommandBuffer commands) {
  const VkMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
  api().vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0,
                             nullptr, 0, nullptr);
}

CommandPool::CommandPool(Connection& connection) : connection_(connection) {
  connection.require_alive();
  const VkCommandPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                     .queueFamilyIndex = connection.adapter.queue_family};
  connection.check(api().vkCreateCommandPool(connection.handle(), &info, nullptr, &pool_), "recording commands");
}

CommandPool::~CommandPool() {
  if (!Connection::is_inherited()) api().vkDestroyCommandPool(connection_.handle(), pool_, nullptr);
}

VkCommandBuffer CommandPool::begin() {
  if (used_ == buffers_.size()) {
    const VkCommandBufferAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_, .commandBufferCount = 1};
    VkCommandBuffer fresh = VK_NULL_HANDLE;
    connection_.check(api().vkAllocateCommandBuffers(connection_.handle(), &info, &fresh), "recording commands");
    buffers_.push_back(fresh);
  }
  VkCommandBuffer commands = buffers_[used_++];
  const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  connection_.check(api().vkBeginCommandBuffer(commands, &info), "recording commands");
  add_barrier(commands);
  return commands;
}

void CommandPool::reset() {
  connection_.check_or_lose(api().vkResetCommandPool(connection_.handle(), pool_, 0));
  used_ = 0;
}

Timestamps::Timestamps(Connection& connection, VkCommandBuffer commands, size_t most)
    : connection_(connection), commands_(commands) {
  const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                   .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                   .queryCount = static_cast<uint32_t>(most)};
  connection.check(api().vkCreateQueryPool(connection.handle(), &info, nullptr, &pool_), "profiling");
  api().vkCmdResetQueryPool(commands, pool_, 0, info.queryCount);
}

Timestamps::~Timestamps() { api().vkDestroyQueryPool(connection_.handle(), pool_, nullptr); }

void Timestamps::add() {
  api().vkCmdWriteTimestamp(commands_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool_, count_++);
  add_barrier(commands_);
}

std::vector<double> Timestamps::seconds() const {
  std::vector<uint64_t> ticks(count_);
  connection_.check(api().vkGetQueryPoolResults(connection_.handle(), pool_, 0, count_, ticks.size() * 8, ticks.data(),
                                                8, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                    "profiling");
  const uint64_t valid = UINT64_MAX >> (64 - connection_.adapter.timestamp_bits);
  std::vector<double> seconds;
  for (const uint64_t tick : ticks)
    seconds.push_back(static_cast<double>((tick - ticks[0]) & valid) * connection_.adapter.tick_seconds);
  return seconds;
}

}  // namespace ongrad::vulkan
