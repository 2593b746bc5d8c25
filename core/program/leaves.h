// The primitives that have no inputs.
#pragma once

#include "base/tensor.h"
#include "program/value.h"
#include "program/variable.h"

namespace ongrad {

/// Given anew at each run.
struct Parameter {
  static constexpr bool kIsLeaf = true;
  TensorType type;
  TensorType infer(const Values&) const { return type; }
};

struct Constant {
  static constexpr bool kIsLeaf = true;
  Tensor tensor;
  TensorType infer(const Values&) const { return tensor.type(); }
};

/// The value that a variable has when the run begins.
struct Read {
  static constexpr bool kIsLeaf = true;
  VariablePtr variable;
  TensorType infer(const Values&) const { return variable->type(); }
};

}  // namespace ongrad
