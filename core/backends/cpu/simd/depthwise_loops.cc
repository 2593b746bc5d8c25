#include "backends/cpu/conv/depthwise.h"
#include "backends/cpu/simd/vector.h"

HWY_BEFORE_NAMESPACE();
namespace ongrad::simd::ONGRAD_TARGET {
namespace {

template <int kPixels>
HWY_INLINE void correlate_pixels(const DepthwiseBand& band, int64_t first, const float* weights, const float* bias,
                                 float* target) {
  const float* source[kPixels];
  ONGRAD_UNROLLED
  for (int p = 0; p < kPixels; ++p) source[p] = band.source + band.source_pixels[first + p];
  for_each_vector(band.channels, [&](int64_t channel, auto access) ONGRAD_INLINE_LAMBDA {
    Vector sums[kPixels];
    ONGRAD_UNROLLED
    for (int p = 0; p < kPixels; ++p) sums[p] = bias != nullptr ? access.load(bias + channel) : zero();
    for (size_t tap = 0; tap < band.source_taps.size(); ++tap) {
      const Vector weight = access.load(weights + band.tap_indices[tap] * band.channels + channel);
      const int64_t offset = band.source_taps[tap] + channel;
      ONGRAD_UNROLLED
      for (int p = 0; p < kPixels; ++p) sums[p] = hn::MulAdd(access.load(source[p] + offset), weight, sums[p]);
    }
    ONGRAD_UNROLLED
    for (int p = 0; p < kPixels; ++p) access.store(sums[p], target + band.target_pixels[first + p] + channel);
  });
}

void correlate(const DepthwiseBand& band, const float* weights, const float* bias, float* target) {
  int64_t pixel = 0;
  for (; pixel + 8 <= band.pixels; pixel += 8) correlate_pixels<8>(band, pixel, weights, bias, target);
  for (; pixel < band.pixels; ++pixel) correlate_pixels<1>(band, pixel, weights, bias, target);
}

template <int kTaps>
HWY_INLINE void add_taps_gradient(const DepthwiseBand& band, size_t first, const float* target, float* weights) {
  constexpr int64_t kBlockPixels = 32;  // They stay in the L1 cache while the channels go by.
  const float* source[kTaps];
  ONGRAD_UNROLLED
  for (int t = 0; t < kTaps; ++t) source[t] = band.source + band.source_taps[first + t];
  for (int64_t block = 0; block < band.pixels; block += kBlockPixels) {
    const int64_t end = std::min(band.pixels, block + kBlockPixels);
    for_each_vector(band.channels, [&](int64_t channel, auto access) ONGRAD_INLINE_LAMBDA {
      Vector sums[kTaps];
      ONGRAD_UNROLLED
      for (int t = 0; t < kTaps; ++t) sums[t] = zero();
      for (int64_t pixel = block; pixel < end; ++pixel) {
        const Vector gradient = access.load(target + band.target_pixels[pixel] + channel);
        const int64_t offset = band.source_pixels[pixel] + channel;
        ONGRAD_UNROLLED
        for (int t = 0; t < kTaps; ++t) sums[t] = hn::MulAdd(access.load(source[t] + offset), gradient, sums[t]);
      }
      ONGRAD_UNROLLED
      for (int t = 0; t < kTaps; ++t) {
        float* total = weights + band.tap_indices[first + t] * band.channels + channel;
        access.store(hn::Add(access.load(total), sums[t]), total);
      }
    });
  }
}

void add_weight_gradient(const DepthwiseBand& band, const float* target, float* weights) {
  size_t tap = 0;
  for (; tap + 9 <= band.source_taps.size(); tap += 9) add_taps_gradient<9>(band, tap, target, weights);
  for (; tap + 3 <= band.source_taps.size(); tap += 3) add_taps_gradient<3>(band, tap, target, weights);
  for (; tap < band.source_taps.size(); ++tap) add_taps_gradient<1>(band, tap, target, weights);
}

}  // namespace

DepthwiseLoops depthwise_loops() { return {correlate, add_weight_gradient}; }

}  // namespace ongrad::simd::ONGRAD_TARGET
HWY_AFTER_NAMESPACE();
