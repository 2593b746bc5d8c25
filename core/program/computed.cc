#include "program/computed.h"

#include "program/program.h"

namespace ongrad {
namespace {

struct Computed {
  TensorType result;
  std::function<void(const KernelCall&)> loop;

  TensorType infer(const Values&) const { return result; }
  Kernel kernel(const Layouts&, const Layouts&) const { return {loop}; }
};

}  // namespace

Value computed(const Values& inputs, TensorType result, std::function<void(const KernelCall&)> loop) {
  return emit(Computed{std::move(result), std::move(loop)}, inputs);
}

}  // namespace ongrad
