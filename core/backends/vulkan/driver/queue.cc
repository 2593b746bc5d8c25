#include "backends/vulkan/driver/queue.h"

#include <array>
#include <cstring>

#include "base/tensor.h"

namespace ongrad::vulkan {

Queue::Queue(Connection& connection, Allocator& allocator)
    : connection_(connection), pool_(connection), staging_(allocator.allocate_staging(32 << 20, mapped_)) {
  api().vkGetDeviceQueue(connection.handle(), connection.adapter.queue_family, 0, &queue_);
}

std::unique_lock<std::mutex> Queue::lock() {
  connection_.require_alive();  // In the child of a fork, the mutex may be held for ever.
  std::unique_lock held(mutex_);
  connection_.require_alive();
  return held;
}

VkCommandBuffer Queue::transfers_for(std::span<const Access> accesses) {
  if (transfers_ == VK_NULL_HANDLE) {
    transfers_ = pool_.begin();
    hazards_.clear();
  }
  if (hazards_.add(accesses)) add_barrier(transfers_);
  return transfers_;
}

void Queue::add_copy(const Range& from, const Range& to) {
  if (from.bytes == 0) return;
  in_use_.insert(in_use_.end(), {from.owner, to.owner});
  const std::array accesses{Access{from.address, from.bytes, false}, Access{to.address, from.bytes, true}};
  const VkBufferCopy region{from.offset, to.offset, from.bytes};
  api().vkCmdCopyBuffer(transfers_for(accesses), from.buffer, to.buffer, 1, &region);
}

Range Queue::take_staging(size_t bytes) {
  if (staged_ == staging_.bytes) wait();
  Range taken = staging_.part(staged_, std::min(bytes, staging_.bytes - staged_));
  staged_ += round_up(taken.bytes, kAlignment);
  return taken;
}

void Queue::upload(const std::byte* from, const Range& to) {
  const auto held = lock();
  for (size_t done = 0; done < to.bytes;) {
    const Range staged = take_staging(to.bytes - done);
    std::memcpy(mapped_ + staged.offset, from + done, staged.bytes);
    add_copy(staged, to.part(done, staged.bytes));
    done += staged.bytes;
  }
}

void Queue::copy(const Range& from, const Range& to) {
  const auto held = lock();
  add_copy(from, to);
}

void Queue::fill(const Range& to, uint32_t word) {
  const auto held = lock();
  if (to.bytes == 0) return;
  in_use_.push_back(to.owner);
  const std::array accesses{Access{to.address, static_cast<uint64_t>(round_up(to.bytes, 4)), true}};
  api().vkCmdFillBuffer(transfers_for(accesses), to.buffer, to.offset, accesses[0].bytes, word);
}

VkResult Queue::send(VkCommandBuffer after_transfers) {
  if (transfers_ != VK_NULL_HANDLE) {
    unsent_.push_back(transfers_);
    connection_.check_or_lose(api().vkEndCommandBuffer(std::exchange(transfers_, VK_NULL_HANDLE)));
  }
  const size_t transfer_count = unsent_.size();
  if (after_transfers != VK_NULL_HANDLE) unsent_.push_back(after_transfers);
  const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                          .commandBufferCount = static_cast<uint32_t>(unsent_.size()),
                          .pCommandBuffers = unsent_.data()};
  const VkResult result = unsent_.empty() ? VK_SUCCESS : api().vkQueueSubmit(queue_, 1, &info, VK_NULL_HANDLE);
  unsent_.resize(result == VK_SUCCESS ? 0 : transfer_count);
  return result;
}

void Queue::submit(VkCommandBuffer commands) {
  const auto held = lock();
  connection_.check(send(commands), "starting its work");
}

void Queue::wait() {
  if (!arrivals_.empty()) add_host_barrier(transfers_);
  const VkResult sent = send(VK_NULL_HANDLE);
  connection_.check_or_lose(api().vkQueueWaitIdle(queue_));
  connection_.check(sent, "starting its work");
  for (const auto& [from, to] : arrivals_) std::memcpy(to, mapped_ + from.offset, from.bytes);
  arrivals_.clear();
  in_use_.clear();
  staged_ = 0;
  pool_.reset();
}

void Queue::download(std::span<const Download> downloads) {
  const auto held = lock();
  try {
    for (const auto& [from, to] : downloads) {
      for (size_t done = 0; done < from.bytes;) {
        const Range staged = take_staging(from.bytes - done);
        add_copy(from.part(done, staged.bytes), staged);
        arrivals_.push_back({staged, to + done});
        done += staged.bytes;
      }
    }
    wait();
  } catch (...) {
    arrivals_.clear();  // They point into the caller's memory.
    throw;
  }
}

}  // namespace ongrad::vulkan
