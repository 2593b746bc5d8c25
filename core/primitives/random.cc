#include "primitives/random.h"

#include "program/program.h"

namespace ongrad {

TensorType UniformNoise::infer(const Values&) const { return {DType::kFloat32, shape}; }

Value uniform_noise(Value key, uint64_t stream, const Shape& shape) { return emit(UniformNoise{stream, shape}, {key}); }

}  // namespace ongrad
