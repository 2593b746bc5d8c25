#include "model/adapters.h"

namespace ongrad {

std::optional<double> adapter_scale(const Model& model) {
  for (const StoredTensor& stored : model.stored_tensors()) {
    const Tensor& value = stored.variable()->read();
    if (stored.mark == onnx::Mark::kAddedConstant && stored.tensor.name().ends_with(kLoraScale) && value.count() == 1)
      return value.number_at(0);
  }
  return std::nullopt;
}

}  // namespace ongrad
