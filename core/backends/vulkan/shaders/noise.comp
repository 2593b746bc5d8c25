#version 460
// Uniform random numbers.
#include "backends/vulkan/shaders/common.glsl"
#include "backends/vulkan/shaders/random.glsl"

layout(local_size_x = kGroupSize) in;

RECORD {
  Longs key;
  Floats noise;
  uint64_t stream;
  uint count;
};

void main() {
  const uint i = thread_index();
  if (i < record.count) record.noise.at[i] = random_uniform(random_bits(uint64_t(record.key.at[0]), record.stream), i);
}
