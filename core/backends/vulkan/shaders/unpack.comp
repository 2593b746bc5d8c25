#version 460
// A packed matrix as float32: all of it, or the rows that some indices name.
#include "backends/vulkan/shaders/common.glsl"
#include "backends/vulkan/shaders/packed.glsl"

layout(local_size_x = kGroupSize) in;

RECORD {
  Packing packing;
  Longs indices;  // or null
  Floats result;
  uint count, rows, columns;
};

void main() {
  const uint i = thread_index();
  if (i >= record.count) return;
  uint row = i / record.columns;
  if (uint64_t(record.indices) != 0) row = min(uint(record.indices.at[row]), record.rows - 1);
  record.result.at[i] = unpacked(record.packing, row, i % record.columns);
}
