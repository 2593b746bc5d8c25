// The microkernels of convolutions in which each channel has its own filter. Vectors run along the channels.
#pragma once

#include <cstdint>
#include <span>

namespace ongrad {

struct DepthwiseBand {
  const float* source;
  const int64_t* source_pixels;
  const int64_t* target_pixels;
  int64_t pixels;
  std::span<const int64_t> source_taps;
  const int64_t* tap_indices;
  int64_t channels;
};

struct DepthwiseLoops {
  /// `weights` is [taps, channels]; `bias` may be null.
  void (*correlate)(const DepthwiseBand&, const float* weights, const float* bias, float* target);
  /// Adds to `weights` the products of the source with `target`.
  void (*add_weight_gradient)(const DepthwiseBand&, const float* target, float* weights);
};

namespace simd {
DepthwiseLoops depthwise_loops();
}

}  // namespace ongrad
