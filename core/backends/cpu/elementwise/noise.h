// Random numbers from a counter, so that they do not depend on the number of threads.
#pragma once

#include "backends/cpu/kernel.h"

namespace ongrad {

/// Operands: the key, and `count` floats from 0 up to 1.
Kernel noise_kernel(uint64_t stream, int64_t count);

/// Each writes `count` floats, for the positions from `first` on.
struct NoiseLoops {
  void (*uniform)(uint64_t key, int64_t first, int64_t count, float* noise);
  /// `factor` where the noise is at least `ratio`, and elsewhere 0.
  void (*dropout)(uint64_t key, int64_t first, int64_t count, float ratio, float factor, float* factors);
};

namespace simd {
NoiseLoops noise_loops();
}

}  // namespace ongrad
