#include "backends/vulkan/driver/allocator.h"

#include "base/error.h"
#include "base/tensor.h"
#include "plan/arena_space.h"

namespace ongrad::vulkan {
namespace {

constexpr size_t kChunkBytes = 32 << 20, kMostPooledBytes = 8 << 20;

/// Drivers list the types from the plainest on, so the first that will do has nothing that is not wanted.
uint32_t memory_type(const Adapter& adapter, uint32_t allowed, bool is_staging) {
  constexpr VkMemoryPropertyFlags kShared = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  const VkMemoryPropertyFlags needed = is_staging ? kShared : 0;
  const VkMemoryPropertyFlags liked =
      is_staging ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
  for (const VkMemoryPropertyFlags wanted : {needed | liked, needed}) {
    for (uint32_t i = 0; i < adapter.memory.memoryTypeCount; ++i) {
      const auto [flags, heap] = adapter.memory.memoryTypes[i];
      if ((allowed >> i & 1) != 0 && (flags & wanted) == wanted && (is_staging || heap == adapter.heap)) return i;
    }
  }
  fail(ErrorCode::kDevice, "the device ", in_quotes(adapter.name), " has no memory for buffers");
}

}  // namespace

struct Allocator::Block {
  explicit Block(Allocator& allocator) : allocator(allocator) {}
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;

  ~Block() {
    if (Connection::is_inherited()) return;
    api().vkDestroyBuffer(allocator.connection_.handle(), buffer, nullptr);
    api().vkFreeMemory(allocator.connection_.handle(), memory, nullptr);
    allocator.bytes_in_use_ -= counted_bytes;
  }

  Allocator& allocator;
  VkBuffer buffer = VK_NULL_HANDLE;
  VkDeviceMemory memory = VK_NULL_HANDLE;
  VkDeviceAddress address = 0;
  int64_t counted_bytes = 0;
};

struct Allocator::Chunk {
  std::shared_ptr<Block> block;
  ArenaSpace space;
};

int64_t Allocator::bytes_left() const {
  const Adapter& adapter = connection_.adapter;
  const auto own = static_cast<int64_t>(adapter.memory_bytes);
  // Any but a card takes the host's memory, which the system would promise and then end the process for.
  return (adapter.is_card() ? own : std::min(own, ongrad::bytes_left())) - bytes_in_use_;
}

void Allocator::refuse(size_t bytes) const {
  fail(ErrorCode::kOutOfMemory, "the device ", in_quotes(connection_.adapter.name), " has too little memory for ",
       bytes, " more bytes, beside the ", bytes_in_use_.load(),
       " that Ongrad holds there; use a smaller batch with accumulate, or recompute");
}

std::shared_ptr<Allocator::Block> Allocator::new_block(size_t bytes, bool is_staging) {
  connection_.require_alive();
  const Adapter& adapter = connection_.adapter;
  if (bytes > adapter.largest_allocation) {
    fail(ErrorCode::kOutOfMemory, "a tensor of ", bytes, " bytes is larger than the ", adapter.largest_allocation,
         " that the device ", in_quotes(adapter.name), " holds in one piece; use a smaller batch, or the CPU");
  }
  if (!is_staging && std::cmp_greater(bytes, bytes_left())) refuse(bytes);
  VkDevice device = connection_.handle();
  auto block = std::make_shared<Block>(*this);
  const VkBufferCreateInfo buffer{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                  .size = bytes,
                                  .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                           VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                           VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
  connection_.check(api().vkCreateBuffer(device, &buffer, nullptr, &block->buffer), "making a buffer");
  VkMemoryRequirements needs{};
  api().vkGetBufferMemoryRequirements(device, block->buffer, &needs);
  const VkMemoryAllocateFlagsInfo flags{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                        .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  const VkMemoryAllocateInfo memory{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                    .pNext = &flags,
                                    .allocationSize = needs.size,
                                    .memoryTypeIndex = memory_type(adapter, needs.memoryTypeBits, is_staging)};
  VkDeviceMemory allocated = VK_NULL_HANDLE;
  const VkResult result = api().vkAllocateMemory(device, &memory, nullptr, &allocated);
  if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY) refuse(bytes);
  connection_.check(result, "allocating");
  block->memory = allocated;
  bytes_in_use_ += block->counted_bytes = is_staging ? 0 : static_cast<int64_t>(bytes);
  connection_.check(api().vkBindBufferMemory(device, block->buffer, block->memory, 0), "allocating");
  const VkBufferDeviceAddressInfo whose{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = block->buffer};
  block->address = api().vkGetBufferDeviceAddress(device, &whose);
  return block;
}

Range Allocator::allocate(size_t bytes) {
  const size_t padded = round_up(std::max<size_t>(bytes, 1), 16);
  if (!pools_ || bytes > kMostPooledBytes) {
    const std::shared_ptr<Block> block = new_block(padded, false);
    return {block, block->buffer, block->address, 0, bytes};
  }
  std::unique_lock lock(mutex_);
  std::erase_if(chunks_, [](const std::weak_ptr<Chunk>& chunk) { return chunk.expired(); });
  std::shared_ptr<Chunk> chunk;
  for (auto each = chunks_.begin(); each != chunks_.end() && !chunk; ++each) {
    if (chunk = each->lock(); chunk && !chunk->space.has_room(padded)) chunk.reset();
  }
  if (!chunk) {
    chunk = std::make_shared<Chunk>(Chunk{new_block(kChunkBytes, false), ArenaSpace()});
    chunk->space.release(chunk->space.take(kChunkBytes), kChunkBytes);
    chunks_.push_back(chunk);
  }
  const size_t offset = chunk->space.take(padded);
  lock.unlock();
  const auto release = [this, chunk, offset, padded](void*) {
    const std::scoped_lock held(mutex_);
    chunk->space.release(offset, padded);
  };
  return {{chunk.get(), release}, chunk->block->buffer, chunk->block->address + offset, offset, bytes};
}

Range Allocator::allocate_staging(size_t bytes, std::byte*& mapped) {
  const std::shared_ptr<Block> block = new_block(bytes, true);
  void* memory = nullptr;
  connection_.check(api().vkMapMemory(connection_.handle(), block->memory, 0, bytes, 0, &memory), "allocating");
  mapped = static_cast<std::byte*>(memory);
  return {block, block->buffer, block->address, 0, bytes};
}

}  // namespace ongrad::vulkan
