// Resamples one axis of a dense float32 tensor, whose axes keep their order in memory.
#pragma once

#include "backends/cpu/kernel.h"
#include "base/layout.h"
#include "primitives/resampling.h"

namespace ongrad {

/// Not if a few positions have so many more terms than the rest that the table would be mostly padding.
bool suits_resampling_kernel(const Resample& resample, const Shape& input);
Kernel resampling_kernel(const Resample& resample, const Layout& input);

/// The terms as [taps, size], with weights of zero where a position has fewer.
struct ResamplingTable {
  int64_t size, taps;
  std::vector<int32_t> sources;
  std::vector<float> weights;
};

/// From [size of the input, inner] to the positions from `first` up to `end` of [size, inner].
using ResamplingLoop = void (*)(const ResamplingTable& table, int64_t first, int64_t end, int64_t inner,
                                const float* input, float* output);

namespace simd {
ResamplingLoop resampling_loop();
}

}  // namespace ongrad
