// An operation that only a plain loop on the host can do, such as one on text or on trees.
#pragma once

#include <functional>

#include "base/kernel_call.h"
#include "program/program.h"

namespace ongrad {

/// No gradient passes through it. Its operands are row-major: the inputs, then the result.
struct HostLoop {
  TensorType result;
  std::function<void(const KernelCall&)> loop;
  size_t worker_scratch = 0;  // bytes for each thread

  TensorType infer(const Values&) const { return result; }
};

inline Value host_loop(const Values& inputs, TensorType result, std::function<void(const KernelCall&)> loop) {
  return emit(HostLoop{std::move(result), std::move(loop)}, inputs);
}

}  // namespace ongrad
