// What tracing asks of the back end that a program is for. plan/backend.h has the rest of that interface.
#pragma once

#include <vector>

#include "base/tensor.h"
#include "program/primitive.h"

namespace ongrad {

class Target {
 public:
  virtual ~Target() = default;

  /// Whether it has a kernel for the primitive on inputs of these types. If not, the decomposition runs.
  virtual bool supports(const Primitive& primitive, const Values& inputs) const = 0;
  /// Whether to look for functions that a file spells out, such as GELU, and put one primitive in their place.
  virtual bool wants_idioms(DType dtype) const = 0;
  /// Runs one view or supported primitive now, on row-major tensors in the host's memory.
  virtual CheckStatus evaluate(const Primitive& primitive, const std::vector<Tensor>& inputs,
                               const std::vector<Tensor>& outputs) const = 0;
};

/// The same as `default_backend()`. core/backends defines both.
const Target& default_target();

}  // namespace ongrad
