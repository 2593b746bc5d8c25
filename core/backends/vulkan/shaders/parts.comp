#version 460
// Adds up, in order, the parts of a product whose depth was split.
#include "backends/vulkan/shaders/common.glsl"
#include "backends/vulkan/shaders/product.glsl"

layout(local_size_x = kGroupSize) in;

void main() {
  const uint i = thread_index(), count = record.batches * record.rows * record.columns;
  if (i >= count) return;
  float sum = 0;
  for (uint part = 0; part < record.part_count; ++part) sum += record.parts.at[part * count + i];
  const uint line = i / record.columns, column = i % record.columns, batch = line / record.rows;
  record.result.at[result_row(batch, line % record.rows) + column] = finished(sum, batch, column);
}
