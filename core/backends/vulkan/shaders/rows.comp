#version 460
// Softmax and the normalizations, with their gradients. Some neighbouring threads share each row.
#include "backends/vulkan/shaders/common.glsl"
#include "backends/vulkan/shaders/functions.glsl"
#include "backends/vulkan/shaders/lanes.glsl"

layout(local_size_x = kGroupSize) in;

const uint kSoftmax = 0, kSoftmaxGradient = 1, kTotals = 2, kNormalize = 3, kNormalizeGradient = 4;
layout(constant_id = 0) const uint kPass = kSoftmax;
layout(constant_id = 1) const bool kVariant = false;  // the softmax's logarithm, or a normalization that centers

struct Rows {
  Floats elements;
  Walk walk;
  int stride;
};

RECORD {
  Rows x, dy, y;
  Floats inverse;  // deviation
  Longs labels;
  Floats scores, largest, totals;
  uint count, extent, lanes;
  float epsilon;
};

uint row, lane, end;
ivec3 starts;

#define EACH for (uint i = lane; i < end; i += record.lanes)

float x_at(const uint i) { return record.x.elements.at[starts.x + int(i) * record.x.stride]; }
float dy_at(const uint i) { return record.dy.elements.at[starts.y + int(i) * record.dy.stride]; }
void put(const uint i, const float y) { record.y.elements.at[starts.z + int(i) * record.y.stride] = y; }
vec2 joined(const uint op, const vec2 value) { return across_lanes(op, value, lane, record.lanes, 1); }

void softmax() {
  float most = -INFINITY, total = 0;
  EACH most = larger(most, x_at(i));
  most = joined(kMax, vec2(most, 0)).x;
  EACH total += exponential(x_at(i) - most);
  total = joined(kSum, vec2(total, 0)).x;
  if (kPass == kSoftmax) {
    const float log_total = logarithm(vec4(total)).x;
    EACH put(i, kVariant ? x_at(i) - most - log_total : smaller(exponential(x_at(i) - most) / total, 1));
  } else if (lane == 0 && end > 0) {
    const int64_t label = record.labels.at[row];
    const bool counts = label >= 0 && label < end;
    record.scores.at[row] = counts ? x_at(uint(label)) : 0;
    record.largest.at[row] = counts ? most : 0;
    record.totals.at[row] = counts ? total : 1;
  }
}

void softmax_gradient() {
  float total = 0;
  EACH total += kVariant ? dy_at(i) : dy_at(i) * x_at(i);
  total = joined(kSum, vec2(total, 0)).x;
  EACH put(i, kVariant ? dy_at(i) - exponential(x_at(i)) * total : x_at(i) * (dy_at(i) - total));
}

void normalize_row() {
  float mean = 0, squares = 0;
  if (kVariant) {
    EACH mean += x_at(i);
    mean = joined(kSum, vec2(mean, 0)).x / record.extent;
  }
  EACH squares += (x_at(i) - mean) * (x_at(i) - mean);
  const float inverse = 1 / square_root(vec4(joined(kSum, vec2(squares, 0)).x / record.extent + record.epsilon)).x;
  EACH put(i, (x_at(i) - mean) * inverse);
  if (lane == 0 && end > 0) record.inverse.at[row] = inverse;
}

void normalize_gradient() {
  vec2 means = vec2(0);
  EACH means += vec2(x_at(i), 1) * dy_at(i);
  means = joined(kSum, means) / record.extent;
  EACH put(i, ((kVariant ? dy_at(i) - means.y : dy_at(i)) - x_at(i) * means.x) * record.inverse.at[row]);
}

void main() {
  row = thread_index() / record.lanes;
  lane = gl_LocalInvocationIndex % record.lanes;
  end = row < record.count ? record.extent : 0;  // A thread with no row must still reach the barriers.
  const bool has_dy = kPass == kSoftmaxGradient || kPass == kNormalizeGradient;
  starts = ivec3(locate(record.x.walk, row).x, has_dy ? locate(record.dy.walk, row).x : 0,
                 kPass != kTotals ? locate(record.y.walk, row).x : 0);
  if (kPass == kSoftmax || kPass == kTotals) softmax();
  if (kPass == kSoftmaxGradient) softmax_gradient();
  if (kPass == kNormalize) normalize_row();
  if (kPass == kNormalizeGradient) normalize_gradient();
}
