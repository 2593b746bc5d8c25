// Random numbers, for dropout and the sampling operators.
#pragma once

#include <cstdint>

#include "program/value.h"

namespace ongrad {

/// float32 in [0, 1). `key` is a uint64 scalar that changes from run to run; `stream` tells one use from another.
Value uniform_noise(Value key, uint64_t stream, const Shape& shape);

// The primitives.

struct UniformNoise {
  uint64_t stream;
  Shape shape;

  bool operator==(const UniformNoise&) const = default;
  TensorType infer(const Values&) const;
};

}  // namespace ongrad
