#include "backends/cpu/elementwise/noise.h"

#include "backends/cpu/isa.h"
#include "base/random.h"

namespace ongrad {

Kernel noise_kernel(uint64_t stream, int64_t count) {
  const auto tuned = is_tuned(DType::kFloat32) ? simd::noise_loops().uniform : nullptr;
  return {[=](const KernelCall& call) {
    const uint64_t key = random_bits(*call.operand<uint64_t>(0), stream);
    auto* noise = call.operand<float>(1);
    call.for_each_range(count, 2, [&](int64_t begin, int64_t end) {
      if (tuned != nullptr) return tuned(key, begin, end - begin, noise + begin);
      for (int64_t i = begin; i < end; ++i) noise[i] = random_uniform(key, i);
    });
  }};
}

}  // namespace ongrad
