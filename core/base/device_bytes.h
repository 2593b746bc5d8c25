// A tensor's elements in a device's memory. A back end implements this, and the device takes the calls in order.
#pragma once

#include <cstddef>

namespace ongrad {

class DeviceBytes {
 public:
  virtual ~DeviceBytes() = default;

  /// It only tells devices apart.
  virtual const void* device() const = 0;
  virtual void download(std::byte* to) const = 0;
  virtual void upload(const std::byte* from) = 0;
  /// From as many bytes on the same device.
  virtual void assign(const DeviceBytes& other) = 0;
  virtual void fill_with_zeros() = 0;
};

}  // namespace ongrad
