// Folds BatchNorm and constant arithmetic into the weights, before they are quantized.
#pragma once

#include <memory>

#include "quant/survey.h"

namespace ongrad::quant {

/// Moves into each layer's weights and bias what follows it channel by channel: BatchNorm, with its running statistics,
/// and constant factors and terms. A MatMul of matrices becomes a Gemm. It takes over the model's stored tensors.
std::shared_ptr<Model> with_folded_layers(const Model& model, const ByTensor<TensorType>& types);

}  // namespace ongrad::quant
