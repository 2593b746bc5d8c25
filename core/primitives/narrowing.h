// Half precision is a label. A narrowed value has its file's dtype, but is only rounded if a result needs it so.
// Whatever computes with it takes the float32 behind it, and gradients flow through that.
#pragma once

#include "program/value.h"

namespace ongrad {

/// `x` in place of a cast to `dtype`.
Value narrowed(Value x, DType dtype);
/// What `x` was narrowed from, or else its cast to `dtype`.
Value widened(Value x, DType dtype);
bool is_narrowed(Value x);
/// Changes only half precision, to float32.
inline Value widened(Value x) { return is_half(x.dtype()) ? widened(x, DType::kFloat32) : x; }

/// The elements of `value`, with the gradient going to `surrogate`.
Value with_gradient_of(Value value, Value surrogate);

// The primitives.

struct Narrow {
  DType dtype;

  bool operator==(const Narrow&) const = default;
  TensorType infer(const Values& inputs) const;
  Value decompose(const Values& inputs) const;
  void vjp(Backward& backward) const;
};

struct Surrogate {
  bool operator==(const Surrogate&) const = default;
  TensorType infer(const Values& inputs) const;
  Value decompose(const Values& inputs) const;
  void vjp(Backward& backward) const;
};

}  // namespace ongrad
