#include "backends/vulkan/device.h"

#include <string_view>

namespace ongrad::vulkan {

Range Device::copy_of(const Tensor& constant) {
  const std::byte* data = constant.data();
  const size_t bytes = constant.byte_size();
  // The address alone will not do: a folded variable may have been written since, or the memory freed.
  const size_t hash = std::hash<std::string_view>()({reinterpret_cast<const char*>(data), bytes});
  const std::scoped_lock lock(mutex_);
  std::erase_if(constants_, [](const auto& entry) { return entry.second.expired(); });
  std::weak_ptr<Range>& entry = constants_[{data, bytes, hash}];
  std::shared_ptr<Range> shared = entry.lock();
  if (!shared) {
    shared = std::make_shared<Range>(allocator.allocate(bytes));
    queue.upload(data, *shared);
    entry = shared;
  }
  return {shared, shared->buffer, shared->address, shared->offset, bytes};
}

Range Device::copy_of(const Variable& variable) {
  const auto make = [&] { return std::make_shared<Resident>(*this, allocator.allocate(variable.type().byte_size())); };
  return static_cast<Resident&>(variable.copy_on(this, make)).range;
}

}  // namespace ongrad::vulkan
