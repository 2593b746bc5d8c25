// Combining one value from each of some threads of a group, always in the same order.
const uint kSum = 0, kMax = 1, kMin = 2;  // ReduceOp

shared vec2 lane_values[kGroupSize];

float combined(const uint op, const float a, const float b) {
  return op == kSum ? a + b : op == kMax ? larger(a, b) : smaller(a, b);
}

// The threads are `lanes`, a power of two, and lie `step` apart. Each of them gets the result. `op` is for x, and y is
// a sum.
vec2 across_lanes(const uint op, vec2 value, const uint lane, const uint lanes, const uint step) {
  const uint thread = gl_LocalInvocationIndex;
  if (lanes == 1) return value;
  barrier();
  lane_values[thread] = value;
  for (uint distance = lanes / 2; distance > 0; distance /= 2) {
    barrier();
    if (lane < distance) {
      const vec2 other = lane_values[thread + distance * step];
      value = vec2(combined(op, value.x, other.x), value.y + other.y);
      lane_values[thread] = value;
    }
  }
  barrier();
  return lane_values[thread - lane * step];
}
