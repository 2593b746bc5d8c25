#version 460
// Running sums, with a thread for each row.
#include "backends/vulkan/shaders/common.glsl"

layout(local_size_x = kGroupSize) in;

RECORD {
  uint64_t x, y;
  uint count, extent, dtype;
};

void main() {
  const uint row = thread_index();
  if (row >= record.count) return;
  int64_t total = 0;
  float sum = 0, lost = 0;
  for (int i = int(row * record.extent); i < (row + 1) * record.extent; ++i) {
    if (record.dtype == kFloat32) {
      const float term = Floats(record.x).at[i] - lost, next = sum + term;
      lost = exceeds(next, 3.4e38) ? 0 : (next - sum) - term;  // Kahan's compensation
      Floats(record.y).at[i] = sum = next;
    } else {
      total += load_integer(record.x, record.dtype, i);
      store_integer(record.y, record.dtype, i, total);
    }
  }
}
