// One device, with all that its plans share. It is never destroyed.
#pragma once

#include <array>
#include <map>

#include "backends/vulkan/driver/pipelines.h"
#include "backends/vulkan/driver/queue.h"
#include "program/variable.h"

namespace ongrad::vulkan {

class Device {
 public:
  /// `isolates_tensors` is for tests: each tensor gets a buffer of its own, whose ends the validation layers watch.
  explicit Device(const Adapter& adapter, bool isolates_tensors = false)
      : isolates_tensors(isolates_tensors),
        connection(adapter),
        allocator(connection, !isolates_tensors),
        queue(connection, allocator),
        pipelines(connection) {}

  /// A constant's copy, which all the plans that have the same constant share.
  Range copy_of(const Tensor& constant);
  /// The variable keeps it, and knows whether it is up to date.
  Range copy_of(const Variable& variable);

  const bool isolates_tensors;
  Connection connection;
  Allocator allocator;
  Queue queue;
  Pipelines pipelines;

 private:
  std::mutex mutex_;
  std::map<std::tuple<const std::byte*, size_t, size_t>, std::weak_ptr<Range>> constants_;
};

/// A variable's copy, or a result that stays on the device.
class Resident final : public DeviceBytes {
 public:
  Resident(Device& device, Range range) : range(std::move(range)), device_(device) {}

  const void* device() const override { return &device_; }
  void download(std::byte* to) const override { device_.queue.download(std::array{Download{range, to}}); }
  void upload(const std::byte* from) override { device_.queue.upload(from, range); }
  void assign(const DeviceBytes& other) override {
    device_.queue.copy(static_cast<const Resident&>(other).range, range);
  }
  void fill_with_zeros() override { device_.queue.fill(range, 0); }

  const Range range;

 private:
  Device& device_;
};

}  // namespace ongrad::vulkan
