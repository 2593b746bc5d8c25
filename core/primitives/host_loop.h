// An operation that only a plain loop on the host can do, such as one on text or on trees, or a callback of the host's.
#pragma once

#include <functional>

#include "base/error.h"
#include "base/kernel_call.h"
#include "primitives/differentiate.h"
#include "program/program.h"

namespace ongrad {

/// Its operands are row-major: the inputs, then the results. It may throw, so it runs before any variable is written.
struct HostLoop {
  TensorTypes results;
  std::function<void(const KernelCall&)> loop;
  size_t worker_scratch = 0;  // bytes for each thread
  /// Without this, a gradient that reaches the loop is an error.
  std::function<void(Backward&)> gradient = {};

  TensorTypes infer(const Values&) const { return results; }
  void vjp(Backward& backward) const {
    if (!gradient) fail(ErrorCode::kNoGradient, backward.output().producer().origin.text(), " has no gradient");
    gradient(backward);
  }
};

inline Value host_loop(const Values& inputs, TensorType result, std::function<void(const KernelCall&)> loop) {
  return emit(HostLoop{{std::move(result)}, std::move(loop)}, inputs);
}

}  // namespace ongrad
