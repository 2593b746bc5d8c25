#include "backends/vulkan/kernels/kernel.h"

#include <bit>

namespace ongrad::vulkan {

Address input_of(const Step& step, size_t input) {
  const Layout& layout = step.inputs[input].layout;
  return {input, layout.offset * static_cast<int64_t>(size_of(layout.dtype)), false};
}

void Fields::append(Wide wide) {
  words.resize(round_up(std::ssize(words), 2));
  add(wide.bits, wide.bits >> 32);
}

void Fields::append(const Place& place) {
  words.resize(round_up(std::ssize(words), 4));
  add(place[0], place[1], place[2], place[3]);
}

void Fields::append(double real) { add(std::bit_cast<uint32_t>(static_cast<float>(real))); }

void Fields::append(const Address& address) {
  add(Wide{0});
  references.push_back({words.size() - 2, address});
}

void Fields::append(const Fields& part) {
  add(Wide{0});
  parts.push_back({words.size() - 2, part});
}

/// For an index below 2^31, index / extent is ((index * magic >> 32) + index) >> shift.
void Fields::append(const Walk& walk) {
  const std::vector<Walk::Axis> axes = walk.axes.empty() ? std::vector<Walk::Axis>{{1, {}}} : walk.axes;
  Fields part;
  part.add(walk.origin, axes.size());
  for (auto axis = axes.rbegin(); axis != axes.rend(); ++axis) {
    const uint64_t extent = std::max<int64_t>(axis->extent, 1);
    const uint64_t shift = std::bit_width(extent - 1);
    part.add(axis->stride, extent, (((uint64_t{1} << shift) - extent) << 32) / extent + 1, shift);
  }
  add(part);
}

bool is_device_dtype(DType dtype) {
  using enum DType;
  dtype = exchanged_dtype(dtype);
  return dtype == kFloat32 || is_half(dtype) || dtype == kBool || dtype == kUInt8 || dtype == kInt8 ||
         dtype == kInt32 || dtype == kUInt32 || dtype == kInt64;
}

}  // namespace ongrad::vulkan
