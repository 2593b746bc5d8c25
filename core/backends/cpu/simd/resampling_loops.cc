#include "backends/cpu/movement/resampling.h"
#include "backends/cpu/simd/vector.h"

HWY_BEFORE_NAMESPACE();
namespace ongrad::simd::ONGRAD_TARGET {
namespace {

// Sums start at minus zero, which leaves the sign of any zero that is added to it.

void resample_line(const ResamplingTable& table, int64_t first, int64_t end, const float* input, float* output) {
  for_each_vector(end - first, [&](int64_t i, auto access) ONGRAD_INLINE_LAMBDA {
    Vector sum = splat(-0.0F);
    for (int64_t at = first + i; at < table.taps * table.size; at += table.size) {
      const Vector weight = access.load(table.weights.data() + at);
      if (hn::AllTrue(Floats(), hn::Eq(weight, zero()))) break;
      const Vector x = hn::GatherIndex(Floats(), input, access.load(table.sources.data() + at));
      sum = hn::IfThenElse(hn::Eq(weight, zero()), sum, hn::MulAdd(x, weight, sum));
    }
    access.store(sum, output + first + i);
  });
}

template <int kVectors, class Access>
HWY_INLINE void resample_vectors(const ResamplingTable& table, int64_t position, int64_t inner, const float* input,
                                 float* output, Access access) {
  Vector sums[kVectors];
  ONGRAD_UNROLLED
  for (int v = 0; v < kVectors; ++v) sums[v] = splat(-0.0F);
  for (int64_t at = position; at < table.taps * table.size && table.weights[at] != 0; at += table.size) {
    const float* from = input + table.sources[at] * inner;
    ONGRAD_UNROLLED
    for (int v = 0; v < kVectors; ++v)
      sums[v] = hn::MulAdd(access.load(from + v * kLanes), splat(table.weights[at]), sums[v]);
  }
  ONGRAD_UNROLLED
  for (int v = 0; v < kVectors; ++v) access.store(sums[v], output + position * inner + v * kLanes);
}

void resample_plane(const ResamplingTable& table, int64_t first, int64_t end, int64_t inner, const float* input,
                    float* output) {
  if (inner == 1) return resample_line(table, first, end, input, output);
  const int64_t paired = inner / (2 * kLanes) * (2 * kLanes);
  for (int64_t position = first; position < end; ++position) {
    for (int64_t i = 0; i < paired; i += 2 * kLanes)
      resample_vectors<2>(table, position, inner, input + i, output + i, Whole());
    for_each_vector(inner - paired, [&](int64_t i, auto access) ONGRAD_INLINE_LAMBDA {
      resample_vectors<1>(table, position, inner, input + paired + i, output + paired + i, access);
    });
  }
}

}  // namespace

ResamplingLoop resampling_loop() { return resample_plane; }

}  // namespace ongrad::simd::ONGRAD_TARGET
HWY_AFTER_NAMESPACE();
