#version 460
// The links of element-wise chains. splicing.cc fills `chain` with calls of these, which it finds by their names.
// Parameters are const, so that they pass by value. A thread takes four neighbouring elements.
#include "backends/vulkan/shaders/common.glsl"
#include "backends/vulkan/shaders/functions.glsl"

layout(local_size_x = kGroupSize) in;

struct Operand {
  uint64_t address;
  Walk walk;
};

RECORD {
  uint count;
  Operand operands[];
};

uint first;

// Where an operand has the thread's elements. Past the end, they repeat the last.
ivec4 in_order() { return ivec4(min(first + uvec4(0, 1, 2, 3), record.count - 1)); }
ivec4 at_start() { return ivec4(0); }

ivec4 in_one_row(const uint k) {
  Walk walk = record.operands[k].walk;
  return locate(walk, first).x + ivec4(0, 1, 2, 3) * walk.axes[0].stride.x;
}

ivec4 anywhere(const uint k) {
  Walk walk = record.operands[k].walk;
  const uvec4 i = uvec4(in_order());
  return ivec4(locate(walk, i.x).x, locate(walk, i.y).x, locate(walk, i.z).x, locate(walk, i.w).x);
}

// Every buffer is padded to whole vectors.
vec4 load_vector(const uint k, const ivec4 at) { return Vectors(record.operands[k].address).at[at.x >> 2]; }
vec4 load_float(const uint k, const ivec4 at) { return vec4(Floats(record.operands[k].address).at[at.x]); }

vec4 load_floats(const uint k, const ivec4 at) {
  Floats x = Floats(record.operands[k].address);
  return vec4(x.at[at.x], x.at[at.y], x.at[at.z], x.at[at.w]);
}

i64vec4 load_integers(const uint k, const ivec4 at, const uint dtype) {
  i64vec4 x;
  [[unroll]] for (int i = 0; i < 4; ++i)
    x[i] = load_integer(record.operands[k].address, dtype, at[i]);
  return x;
}

void store_vector(const uint k, const ivec4 at, const vec4 x) { Vectors(record.operands[k].address).at[at.x >> 2] = x; }

// A lane past the end has the last element's place, so the last element's own lane stores after it.
void store_floats(const uint k, const ivec4 at, const vec4 x) {
  [[unroll]] for (int i = 3; i >= 0; --i)
    Floats(record.operands[k].address).at[at[i]] = x[i];
}

void store_integers(const uint k, const ivec4 at, const i64vec4 x, const uint dtype) {
  [[unroll]] for (int i = 3; i >= 0; --i)
    store_integer(record.operands[k].address, dtype, at[i], x[i]);
}

// Casts.
i64vec4 wrapped(const i64vec4 x, const uint dtype) {
  if (dtype == kInt64) return x;
  if (dtype == kBool) return i64vec4(notEqual(x, i64vec4(0)));
  if (dtype == kInt32) return i64vec4(ivec4(x));
  if (dtype == kUInt32) return i64vec4(uvec4(x));
  return i64vec4(dtype == kInt8 ? bitfieldExtract(ivec4(x), 0, 8) : ivec4(x) & 255);
}

i64vec4 saturated(const vec4 x, const uint dtype) {
  if (dtype == kBool) return i64vec4(uvec4(not(equal(x, vec4(0)))) | uvec4(is_nan(x)));
  const int bits = dtype == kInt64 ? 63 : dtype == kInt32 ? 31 : dtype == kUInt32 ? 32 : dtype == kInt8 ? 7 : 8;
  const int64_t most = int64_t((1ul << bits) - 1), least = dtype == kUInt32 || dtype == kUInt8 ? 0l : -most - 1;
  const i64vec4 whole = i64vec4(mix(within(x, -9.223372e18, 9.2233715e18), vec4(0), is_nan(x)));
  return mix(clamp(whole, least, most), i64vec4(most), greaterThanEqual(x, vec4(9.223372e18)));
}

// These round to even, which packHalf2x16 need not.
uvec4 rounded_off(const uvec4 bits, const uint count) {
  return (bits + (bits >> count & 1) + ((1u << count - 1) - 1)) >> count;
}

i64vec4 to_bfloat16(const vec4 x) {
  return i64vec4(mix(rounded_off(floatBitsToUint(x), 16), uvec4(0x7fc0u), is_nan(x)));
}

i64vec4 to_float16(const vec4 x) {
  const uvec4 normal = min(rounded_off(floatBitsToUint(abs(x)) - 0x38000000u, 13), 0x7c00u);
  const uvec4 size = mix(normal, uvec4(roundEven(within(abs(x), 0, 1) * 16777216.0)), below(abs(x), 6.103515625e-5));
  return i64vec4(mix(size, uvec4(0x7e00u), is_nan(x)) | floatBitsToUint(x) >> 31 << 15);
}

vec4 widen_bfloat16(const i64vec4 x) { return uintBitsToFloat(uvec4(x) << 16); }

vec4 widen_float16(const i64vec4 x) {
  return vec4(from_float16(uint(x.x)), from_float16(uint(x.y)), from_float16(uint(x.z)), from_float16(uint(x.w)));
}

vec4 from_long(const i64vec4 x) { return vec4(x); }
vec4 from_int(const i64vec4 x) { return vec4(ivec4(x)); }

// Floats. The names are those of ElementOp.
vec4 f_neg(const vec4 x) { return -x; }
vec4 f_abs(const vec4 x) { return abs(x); }
vec4 f_sign(const vec4 x) { return mix(vec4(greaterThan(x, vec4(0))) - vec4(below(x, 0)), x, is_nan(x)); }
vec4 f_floor(const vec4 x) { return floor(x); }
vec4 f_round(const vec4 x) { return roundEven(x); }
vec4 f_sqrt(const vec4 x) { return square_root(x); }
vec4 f_exp(const vec4 x) { return exponential(x); }
vec4 f_expm1(const vec4 x) { return exponential_minus_1(x); }
vec4 f_log(const vec4 x) { return logarithm(x); }
vec4 f_log1p(const vec4 x) { return logarithm_of_1_plus(x); }
vec4 f_sigmoid(const vec4 x) { return sigmoid(x); }
vec4 f_tanh(const vec4 x) { return hyperbolic_tangent(x); }
vec4 f_sin(const vec4 x) { return sine(x); }
vec4 f_cos(const vec4 x) { return sine_after(x, 1); }
vec4 f_atan(const vec4 x) { return arc_tangent(x); }
vec4 f_erf(const vec4 x) { return error_function(x); }
vec4 f_gelu(const vec4 x) { return x * normal_cdf(x); }
vec4 f_gelu_slope(const vec4 x) { return x * 0.39894228 * exponential(x * x * -0.5) + normal_cdf(x); }
vec4 f_silu(const vec4 x) { return x * sigmoid(x); }
vec4 f_silu_slope(const vec4 x) { return silu_slope(x); }
vec4 f_hard_swish(const vec4 x) { return x * within(x * (1.0 / 6) + 0.5, 0, 1); }
vec4 f_hard_swish_slope(const vec4 x) { return hard_swish_slope(x); }
vec4 f_relu(const vec4 x) { return larger(x, vec4(0)); }
vec4 f_add(const vec4 a, const vec4 b) { return a + b; }
vec4 f_sub(const vec4 a, const vec4 b) { return a - b; }
vec4 f_mul(const vec4 a, const vec4 b) { return a * b; }
vec4 f_div(const vec4 a, const vec4 b) { return quotient(a, b); }
vec4 f_pow(const vec4 a, const vec4 b) { return power(a, b); }
vec4 f_max(const vec4 a, const vec4 b) { return larger(a, b); }
vec4 f_min(const vec4 a, const vec4 b) { return smaller(a, b); }
vec4 f_gate(const vec4 a, const vec4 b) { return mix(a, vec4(0), lessThanEqual(b, vec4(0))); }
i64vec4 f_equal(const vec4 a, const vec4 b) { return i64vec4(equal(a, b)); }
i64vec4 f_less(const vec4 a, const vec4 b) { return i64vec4(lessThan(a, b)); }
i64vec4 f_less_equal(const vec4 a, const vec4 b) { return i64vec4(lessThanEqual(a, b)); }
vec4 f_mul_add(const vec4 a, const vec4 b, const vec4 c) { return fma(a, b, c); }
vec4 f_lerp(const vec4 a, const vec4 b, const vec4 c) { return fma(b - a, c, a); }
vec4 f_clamp(const vec4 a, const vec4 b, const vec4 c) { return smaller(larger(a, b), c); }
vec4 f_select(const i64vec4 a, const vec4 b, const vec4 c) { return mix(c, b, bvec4(a)); }

// Integers and bools, which `wrapped` then narrows.
i64vec4 i_neg(const i64vec4 x) { return -x; }
i64vec4 i_abs(const i64vec4 x) { return mix(-x, x, greaterThan(x, i64vec4(0))); }
i64vec4 i_sign(const i64vec4 x) { return clamp(x, -1l, 1l); }
i64vec4 i_relu(const i64vec4 x) { return max(x, 0l); }
i64vec4 i_not(const i64vec4 x) { return x ^ 1l; }
i64vec4 i_add(const i64vec4 a, const i64vec4 b) { return a + b; }
i64vec4 i_sub(const i64vec4 a, const i64vec4 b) { return a - b; }
i64vec4 i_mul(const i64vec4 a, const i64vec4 b) { return a * b; }

// Towards zero, and 0 for a divisor of 0. SPIR-V's signed division has undefined cases.
i64vec4 i_div(const i64vec4 a, const i64vec4 b) {
  return i64vec4(u64vec4(i_abs(a)) / max(u64vec4(i_abs(b)), 1ul)) * i_sign(a) * i_sign(b);
}

i64vec4 i_remainder(const i64vec4 a, const i64vec4 b) { return mix(a - i_div(a, b) * b, b, equal(b, i64vec4(0))); }
i64vec4 i_max(const i64vec4 a, const i64vec4 b) { return max(a, b); }
i64vec4 i_min(const i64vec4 a, const i64vec4 b) { return min(a, b); }
i64vec4 i_equal(const i64vec4 a, const i64vec4 b) { return i64vec4(equal(a, b)); }
i64vec4 i_less(const i64vec4 a, const i64vec4 b) { return i64vec4(lessThan(a, b)); }
i64vec4 i_less_equal(const i64vec4 a, const i64vec4 b) { return i64vec4(lessThanEqual(a, b)); }
i64vec4 i_and(const i64vec4 a, const i64vec4 b) { return a & b; }
i64vec4 i_or(const i64vec4 a, const i64vec4 b) { return a | b; }
i64vec4 i_xor(const i64vec4 a, const i64vec4 b) { return a ^ b; }

i64vec4 i_shift_left(const i64vec4 a, const i64vec4 b) {
  return mix(i64vec4(0), a << (b & 63l), lessThan(u64vec4(b), u64vec4(64)));
}

i64vec4 i_shift_right(const i64vec4 a, const i64vec4 b) { return a >> i64vec4(min(u64vec4(b), 63ul)); }
i64vec4 i_clamp(const i64vec4 a, const i64vec4 b, const i64vec4 c) { return min(max(a, b), c); }
i64vec4 i_select(const i64vec4 a, const i64vec4 b, const i64vec4 c) { return mix(c, b, bvec4(a)); }

void chain() {}

void main() {
  first = thread_index() * 4;
  if (first < record.count) chain();
}
