#version 460
// One stage of a reduction. Some lanes of a group share each result, and a long reduction is cut into parts, which a
// second stage combines.
#include "backends/vulkan/shaders/common.glsl"
#include "backends/vulkan/shaders/functions.glsl"
#include "backends/vulkan/shaders/lanes.glsl"

layout(local_size_x = kGroupSize) in;

const uint kFloats = 0, kIntegers = 1, kFinite = 2, kCentered = 3, kGated = 4, kProducts = 5;
layout(constant_id = 0) const uint kTerms = kFloats;
layout(constant_id = 1) const uint kOp = kSum;

const uint kSilu = 2, kHardSwish = 3;  // Gate::Kind

RECORD {
  ivec4 image;
  uint64_t x;
  Walk kept, reduced;
  uint64_t results[2];
  int64_t identity;  // of integers
  uint count, extent, part_count, part_length, lanes, dtype;
  bool lanes_are_neighbours;
  uint gate;
  float low, high;  // of the gate; or the second is the most that counts as finite
  Floats dy, mean, scale, shift;
  Walk dy_kept, dy_reduced;
};

shared int64_t lane_integers[kGroupSize];

int64_t combined(const int64_t a, const int64_t b) { return kOp == kSum ? a + b : kOp == kMax ? max(a, b) : min(a, b); }

float through_gate(const float dy, const float z) {
  if (record.gate == kSilu) return dy * silu_slope(vec4(z)).x;
  if (record.gate == kHardSwish) return dy * hard_swish_slope(vec4(z)).x;
  return z < record.low || record.high < z ? 0 : dy;
}

void main() {
  const uint lanes = record.lanes, width = kGroupSize / lanes, thread = gl_LocalInvocationIndex;
  const uint groups = (record.count + width - 1) / width, part = group_index() / groups;
  const bool are_neighbours = record.lanes_are_neighbours;
  const uint lane = are_neighbours ? thread % lanes : thread / width, step = are_neighbours ? 1 : width;
  const uint result = group_index() % groups * width + (are_neighbours ? thread / lanes : thread % width);

  vec2 sums = vec2(kOp == kSum ? 0 : kOp == kMax ? -INFINITY : INFINITY, 0);
  int64_t total = record.identity;
  if (result < record.count) {
    const ivec4 start = locate(record.kept, result);
    const int dy_start = kTerms == kProducts ? locate(record.dy_kept, result).x : 0;
    const float mean = kTerms == kCentered || kTerms == kGated ? record.mean.at[result] : 0;
    const vec2 affine = kTerms == kGated ? vec2(record.scale.at[result], record.shift.at[result]) : vec2(0);
    const uint end = min((part + 1) * record.part_length, record.extent);
    const bool is_line = record.reduced.rank == 1;  // Most are, and then the loop reads no walk.
    const ivec4 line_start = start + record.reduced.origin, stride = record.reduced.axes[0].stride;
    for (uint i = part * record.part_length + lane; i < end; i += lanes) {
      const ivec4 place = is_line ? line_start + int(i) * stride : start + locate(record.reduced, i);
      if (kTerms == kProducts && !is_inside(place, record.image)) continue;
      if (kTerms == kIntegers) {
        total = combined(total, load_integer(record.x, record.dtype, place.x));
        continue;
      }
      const float x = Floats(record.x).at[place.x];
      if (kTerms == kFloats) sums.x = combined(kOp, sums.x, x);
      if (kTerms == kFinite && exceeds(x, record.high)) total = 0;
      if (kTerms == kCentered) sums += vec2(1, x - mean) * (x - mean);
      if (kTerms == kGated)
        sums += vec2(1, x - mean) * through_gate(record.dy.at[place.x], fma(x - mean, affine.x, affine.y));
      if (kTerms == kProducts) sums.x += x * record.dy.at[dy_start + locate(record.dy_reduced, i).x];
    }
  }

  const int at = int(part * record.count + result);
  const bool stores = lane == 0 && result < record.count;
  if (kTerms == kIntegers || kTerms == kFinite) {
    for (uint distance = lanes / 2; distance > 0; distance /= 2) {
      if (lane >= distance && lane < 2 * distance) lane_integers[thread] = total;
      barrier();
      if (lane < distance) total = combined(total, lane_integers[thread + distance * step]);
    }
    if (stores) store_integer(record.results[0], record.dtype, at, total);
  } else {
    sums = across_lanes(kOp, sums, lane, lanes, step);
    if (stores) Floats(record.results[0]).at[at] = sums.x;
    if (stores && (kTerms == kCentered || kTerms == kGated)) Floats(record.results[1]).at[at] = sums.y;
  }
}
