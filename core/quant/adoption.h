// Turns the QuantizeLinear and DequantizeLinear nodes of a quantized file into quantizers that train.
#pragma once

#include "quant/quant.h"

namespace ongrad::quant {

bool is_quantized(const Survey& survey);

/// Makes a learned quantizer of each QuantizeLinear and DequantizeLinear pair, and of each layer's integer weights.
/// They start from the file's ranges. It takes over the model's stored tensors.
std::shared_ptr<Model> with_adopted_quantizers(const Model& model, const Settings& settings);

}  // namespace ongrad::quant
