// The formulas of cpu/simd/transcendental.h. GLSL's own functions may be thousands of units in the last place off.
vec4 with_sign_of(const vec4 size, const vec4 x) {
  return uintBitsToFloat(floatBitsToUint(size) | (floatBitsToUint(x) & 0x80000000u));
}

bvec4 below(const vec4 x, const float bound) { return lessThan(x, vec4(bound)); }

// Gives `low` for NaN, for which clamp is undefined.
vec4 within(const vec4 x, const float low, const float high) {
  return mix(vec4(low), mix(vec4(high), x, below(x, high)), greaterThan(x, vec4(low)));
}

vec4 high_half(const vec4 x) { return intBitsToFloat(floatBitsToInt(x) & -4096); }

// a - b * c with next to no rounding, where that is small. Halves of 12 bits multiply exactly.
vec4 residual(const vec4 a, const vec4 b, const vec4 c) {
  const vec4 b_low = b - high_half(b), c_low = c - high_half(c);
  return (((a - high_half(b) * high_half(c)) - high_half(b) * c_low) - b_low * high_half(c)) - b_low * c_low;
}

bvec4 are_moderate(const vec4 least, const vec4 most) {
  return bvec4(uvec4(greaterThan(least, vec4(1e-25))) & uvec4(below(most, 1e30)));
}

// A device may divide 2.5 units in the last place off, which would move a quantizer's ties, and put tanh above 1. It
// need not divide by more than 2^126 at all.
vec4 quotient(const vec4 a, const vec4 b) {
  const vec4 shrink = mix(vec4(0.25), vec4(1), below(abs(b), 8e37));
  const vec4 q = a * shrink / (b * shrink);
  const vec4 least = smaller(smaller(abs(a), abs(b)), abs(q)), most = larger(larger(abs(a), abs(b)), abs(q));
  return mix(q, q + residual(a, q, b) / b, are_moderate(least, most));
}

// The device's own may miss the root of a perfect square.
vec4 square_root(const vec4 x) {
  const vec4 root = sqrt(x), edges = mix(x, vec4(NAN), below(x, 0));
  const vec4 better = mix(root, root + residual(x, root, root) / (root + root), are_moderate(x, x));
  return mix(edges, better, bvec4(uvec4(greaterThan(x, vec4(0))) & uvec4(below(x, INFINITY))));
}

// x = n ln 2 + r. Returns exp(r) - 1.
vec4 reduce_exp(const vec4 x, out ivec4 whole) {
  const vec4 n = roundEven(x * 1.44269504);
  const vec4 r = (x - n * 0.693145751953125) - n * 1.42860682e-6;
  whole = ivec4(n);
  return (((((r * (1.0 / 5040) + 1.0 / 720) * r + 1.0 / 120) * r + 1.0 / 24) * r + 1.0 / 6) * r + 0.5) * r * r + r;
}

vec4 power_of_two(const ivec4 n) { return intBitsToFloat((n + 127) << 23); }

// 2^n itself may not be a float.
vec4 scaled(const vec4 x, const ivec4 n) { return x * power_of_two(n >> 1) * power_of_two(n - (n >> 1)); }

vec4 exponential(const vec4 x) {
  ivec4 n;
  const vec4 fraction = reduce_exp(within(x, -104, 89), n);
  return mix(mix(scaled(fraction + 1, n), vec4(0), below(x, -87.33654)), x, is_nan(x));
}

float exponential(const float x) { return exponential(vec4(x)).x; }

vec4 exponential_minus_1(const vec4 x) {
  ivec4 n;
  const vec4 fraction = reduce_exp(within(x, -20, 20), n);
  const vec4 near = fraction * power_of_two(n) + (power_of_two(n) - 1);
  return mix(mix(exponential(x), near, below(x, 20)), x, equal(x, vec4(0)));
}

// x = 2^n m with m near 1, for a positive x. Returns log(m).
vec4 reduce_log(const vec4 x, out vec4 exponent) {
  const ivec4 bits = floatBitsToInt(x);
  const ivec4 n = (bits - floatBitsToInt(0.70710678)) >> 23;
  const vec4 f = intBitsToFloat(bits - (n << 23)) - 1;
  const vec4 s = f / (f + 2);
  const vec4 t = s * s;
  exponent = vec4(n);
  return f - s * (f - t * (((t * (2.0 / 9) + 2.0 / 7) * t + 2.0 / 5) * t + 2.0 / 3));
}

vec4 logarithm(const vec4 x) {
  vec4 n;
  const vec4 log_m = reduce_log(x, n);
  vec4 result = mix(x, n * 0.693145751953125 + (n * 1.42860682e-6 + log_m), below(x, INFINITY));
  result = mix(result, vec4(-INFINITY), below(x, 1.17549435e-38));
  return mix(result, vec4(NAN), lessThanEqual(x, vec4(-1.17549435e-38)));
}

vec4 logarithm_of_1_plus(const vec4 x) {
  const vec4 sum = x + 1;
  const vec4 lost = (x - (sum - 1)) / sum;
  return logarithm(sum) + mix(lost, vec4(0), is_nan(lost));
}

// |x|^y = 2^(n y) m^y, with the whole part of n y found exactly. The rest is C's special cases.
vec4 power(const vec4 x, const vec4 y) {
  const vec4 base = abs(x);
  vec4 n;
  const vec4 log_m = reduce_log(base, n);
  const vec4 exponent = within(y, -4e9, 4e9);
  const vec4 whole = roundEven(n * high_half(exponent));
  const vec4 rest = n * (exponent - high_half(exponent)) + (n * high_half(exponent) - whole);
  ivec4 k;
  const vec4 fraction = reduce_exp(within(rest * 0.69314718 + exponent * log_m, -200, 200), k);
  vec4 size = scaled(fraction + 1, clamp(k + ivec4(within(whole, -1000, 1000)), -252, 252));
  const bvec4 is_inverse = below(y, 0);
  size = mix(size, mix(vec4(0), vec4(INFINITY), is_inverse), below(base, 1.17549435e-38));
  size = mix(size, mix(vec4(INFINITY), vec4(0), is_inverse), equal(base, vec4(INFINITY)));
  const uvec4 is_whole = uvec4(equal(roundEven(exponent), exponent));
  const uvec4 is_odd = is_whole & uvec4(notEqual(roundEven(exponent * 0.5), exponent * 0.5));
  vec4 result = uintBitsToFloat(floatBitsToUint(size) | (floatBitsToUint(x) & (is_odd << 31)));
  const uvec4 is_complex = uvec4(below(x, 0)) & uvec4(below(base, INFINITY)) & ~is_whole;
  result = mix(result, vec4(NAN), bvec4(is_complex | uvec4(is_nan(x)) | uvec4(is_nan(y))));
  return mix(result, vec4(1), bvec4(uvec4(equal(y, vec4(0))) | uvec4(equal(x, vec4(1)))));
}

// The bits of 2 / pi, after a word of zeros.
const uint kTwoOverPi[7] = uint[](0, 0xa2f9836eu, 0x4e441529u, 0xfc2757d1u, 0xf534ddc0u, 0xdb629599u, 0x3c439041u);

// Takes the multiples of pi / 2 off a positive angle of any size. Only 96 bits of 2 / pi matter to that.
float reduce_angle(const float x, out int quarters) {
  quarters = 0;
  if (!(x > 0.78539816 && x < INFINITY)) return x < INFINITY ? x : NAN;
  const uint bits = floatBitsToUint(x);
  const uint first = (bits >> 23) - 120;
  const uint64_t digits = (bits & 0x7fffffu) | 0x800000u;
  uint64_t words[3];
  [[unroll]] for (uint i = 0; i < 3; ++i) {
    const uint word = first / 32 + i;
    words[i] = ((uint64_t(kTwoOverPi[word]) << 32 | kTwoOverPi[min(word + 1, 6)]) << first % 32) >> 32;
  }
  const uint64_t turns = (digits * words[0] << 32) + digits * words[1] + (digits * words[2] >> 32);
  const uint64_t nearest = (turns + (1ul << 61)) >> 62;
  quarters = int(nearest);
  return float(int64_t(turns - (nearest << 62))) * 3.40612158e-19;  // pi / 2^63
}

// sin(|x| + quarters * pi / 2)
vec4 sine_after(const vec4 x, const int quarters) {
  vec4 r;
  ivec4 quadrant;
  [[unroll]] for (int i = 0; i < 4; ++i)
    r[i] = reduce_angle(abs(x[i]), quadrant[i]);
  quadrant += quarters;
  const vec4 t = r * r;
  const vec4 sine = r * ((((t * (1.0 / 362880) - 1.0 / 5040) * t + 1.0 / 120) * t - 1.0 / 6) * t + 1);
  const vec4 cosine = ((((t * (-1.0 / 3628800) + 1.0 / 40320) * t - 1.0 / 720) * t + 1.0 / 24) * t - 0.5) * t + 1;
  return intBitsToFloat(floatBitsToInt(mix(sine, cosine, bvec4(quadrant & 1))) ^ (quadrant >> 1 << 31));
}

vec4 sine(const vec4 x) { return sine_after(x, 0) * with_sign_of(vec4(1), x); }

vec4 arc_tangent(const vec4 x) {
  const vec4 size = abs(x);
  const bvec4 is_small = below(size, 0.41421356), is_large = greaterThan(size, vec4(2.41421356));
  const vec4 t = mix(mix((size - 1) / (size + 1), -1 / size, is_large), size, is_small);
  const vec4 s = t * t;
  const vec4 high = ((s * (1.0 / 17) - 1.0 / 15) * s + 1.0 / 13) * s - 1.0 / 11;
  const vec4 rest = (((high * s + 1.0 / 9) * s - 1.0 / 7) * s + 1.0 / 5) * s - 1.0 / 3;
  return with_sign_of(mix(mix(vec4(0.78539816), vec4(1.57079633), is_large), vec4(0), is_small) + (t * s * rest + t),
                      x);
}

vec4 hyperbolic_tangent(const vec4 x) {
  ivec4 n;
  const vec4 fraction = reduce_exp(within(abs(x + x), 0, 20), n);
  const vec4 e = fraction * power_of_two(n) + (power_of_two(n) - 1);
  return mix(with_sign_of(quotient(e, e + 2), x), x, is_nan(x));
}

vec4 error_function(const vec4 x) {
  const vec4 s = within(abs(x), 0, 4), t = x * x;
  const vec4 series = ((t * -0.000609029772 + 0.00501195147) * t - 0.0267789018) * t + 0.112821406;
  const vec4 high = ((s * 0.000143956315 - 0.00253622291) * s + 0.0202418195) * s - 0.0999264196;
  const vec4 far = 1 - exponential(((high * s - 0.641585371) * s - 1.12516883) * s - 0.000774402603);
  return mix(x * ((series * t - 0.376125233) * t + 1.12837915), with_sign_of(far, x), greaterThan(abs(x), vec4(0.9)));
}

vec4 normal_cdf(const vec4 x) {
  const vec4 s = abs(x);
  const vec4 high = ((s * 2.82135414e-06 - 1.01628843e-05) * s - 0.000382774049) * s + 0.00526345308;
  const vec4 tails = exponential(s * (((high * s - 0.0366273099) * s - 0.318228406) * s - 0.797891945));
  const vec4 tail = mix(tails * 0.5, vec4(0), greaterThan(s, vec4(6)));
  return mix(1 - tail, tail, below(x, 0));
}

vec4 sigmoid(const vec4 x) {
  const vec4 small = exponential(-abs(x));
  return quotient(mix(vec4(1), small, below(x, 0)), 1 + small);
}

vec4 silu_slope(const vec4 x) {
  const vec4 small = exponential(-abs(x));
  const vec4 upper = 1 / (1 + small), lower = small * upper;
  return lower * upper * x + mix(upper, lower, below(x, 0));
}

vec4 hard_swish_slope(const vec4 x) {
  return mix(mix(x * (1.0 / 3) + 0.5, vec4(1), greaterThanEqual(x, vec4(3))), vec4(0), lessThanEqual(x, vec4(-3)));
}
