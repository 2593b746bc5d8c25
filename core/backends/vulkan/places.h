// Where each buffer of a schedule lies on the device, and on the host if a step or a caller needs it there.
#pragma once

#include <map>

#include "backends/vulkan/script.h"

namespace ongrad::vulkan {

/// What a device's status takes: a position of 32 bits, and at 8 the element.
inline constexpr size_t kStatusBytes = 16;

class DevicePlaces {
 public:
  /// It adds bases, and small constants, to the script.
  DevicePlaces(Script& script, const DeviceRules& rules, size_t checks);

  Spot of(const Buffer& buffer);
  /// Adds a record and its parts to the image, and gives its offset. The spots are those of the step's buffers.
  size_t add_record(const Fields& fields, const std::vector<Spot>& spots);

 private:
  size_t base_for(Base::Kind kind, size_t key, size_t bytes, size_t other_key = 0);
  Spot small_constant(const Tensor& constant);

  Script& script_;
  DeviceRules rules_;
  std::map<std::tuple<Base::Kind, size_t, size_t>, size_t> bases_;
  size_t isolated_blocks_ = 0;
  std::map<std::pair<const std::byte*, size_t>, Spot> small_constants_;
};

/// The stretches of the arena that the host uses, pushed together. Buffers that share memory there do so here.
class HostArena {
 public:
  void include(size_t position, size_t bytes) { ends_[position] = std::max(ends_[position], position + bytes); }
  /// After the last `include`. Returns its size.
  size_t close();
  size_t offset_of(size_t position) const { return offsets_.at(position); }

 private:
  std::map<size_t, size_t> ends_, offsets_;  // by position
};

}  // namespace ongrad::vulkan
