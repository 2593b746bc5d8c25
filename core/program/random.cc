#include "program/random.h"

#include "base/random.h"
#include "program/program.h"

namespace ongrad {
namespace {

struct UniformNoise {
  uint64_t stream;
  Shape shape;

  bool operator==(const UniformNoise&) const = default;
  TensorType infer(const Values&) const { return {DType::kFloat32, shape}; }
  Kernel kernel(const Layouts&, const Layouts& outputs) const {
    return {[stream = stream, count = outputs[0].count()](const KernelCall& call) {
      const uint64_t key = random_bits(*call.operand<uint64_t>(0), stream);
      auto* noise = call.operand<float>(1);
      call.for_each_range(count, 2, [&](int64_t begin, int64_t end) {
        for (int64_t i = begin; i < end; ++i) noise[i] = random_uniform(key, i);
      });
    }};
  }
};

}  // namespace

Value uniform_noise(Value key, uint64_t stream, const Shape& shape) { return emit(UniformNoise{stream, shape}, {key}); }

}  // namespace ongrad
