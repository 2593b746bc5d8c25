#version 460
// Checks. A status starts with all bits set, and keeps the least position that fails, so order does not matter.
#include "backends/vulkan/shaders/common.glsl"

layout(local_size_x = kGroupSize) in;

const uint kFlags = 0, kIndices = 1, kSameBytes = 2, kFinite = 3, kReport = 4;
layout(constant_id = 0) const uint kTest = kFlags;

layout(buffer_reference, std430, buffer_reference_align = 16) buffer Status {
  uint position;
  uint64_t element;
};

RECORD {
  Status status;
  uint64_t x, other;  // The other is the checked indices, or the bytes to compare with.
  int64_t extent;
  uint count, threads, width;  // of the element to report
  float most;
};

bool fails(const uint i) {
  if (kTest == kFlags) return uint(Bytes(record.x).at[i]) == 0;
  if (kTest == kSameBytes) return uint(Bytes(record.x).at[i]) != uint(Bytes(record.other).at[i]);
  if (kTest == kFinite) return exceeds(Floats(record.x).at[i], record.most);
  const int64_t index = Longs(record.x).at[i], extent = record.extent;
  const bool is_inside = index >= -extent && index < extent;
  Longs(record.other).at[i] = !is_inside ? 0l : index < 0 ? index + extent : index;
  return !is_inside;
}

void main() {
  if (thread_index() >= record.threads) return;
  if (kTest == kReport) {
    const uint position = record.status.position;
    if (position == ~0u) return;
    uint64_t element = 0;
    for (uint i = 0; i < record.width; ++i)
      element |= uint64_t(Bytes(record.x).at[position * record.width + i]) << (8 * i);
    record.status.element = element;
    return;
  }
  uint least = ~0u;
  for (uint i = thread_index(); i < record.count; i += record.threads) least = fails(i) ? min(least, i) : least;
  if (least != ~0u) atomicMin(record.status.position, kTest == kSameBytes ? 0 : least);
}
