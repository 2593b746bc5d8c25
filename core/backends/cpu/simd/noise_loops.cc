// The compiler vectorizes these, where the instruction set multiplies 64-bit integers.
#include "backends/cpu/elementwise/noise.h"
#include "backends/cpu/simd/vector.h"
#include "base/random.h"

HWY_BEFORE_NAMESPACE();
namespace ongrad::simd::ONGRAD_TARGET {
namespace {

void draw_uniform(uint64_t key, int64_t first, int64_t count, float* noise) {
  for (int64_t i = 0; i < count; ++i) noise[i] = random_uniform(key, first + i);
}

void draw_dropout(uint64_t key, int64_t first, int64_t count, float ratio, float factor, float* factors) {
  draw_uniform(key, first, count, factors);
  for_each_vector(count, [&](int64_t i, auto access) ONGRAD_INLINE_LAMBDA {
    access.store(hn::IfThenElseZero(hn::Le(splat(ratio), access.load(factors + i)), splat(factor)), factors + i);
  });
}

}  // namespace

NoiseLoops noise_loops() { return {draw_uniform, draw_dropout}; }

}  // namespace ongrad::simd::ONGRAD_TARGET
HWY_AFTER_NAMESPACE();
