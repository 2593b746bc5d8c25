// Quantizing only the weights, in blocks, for ONNX Runtime's MatMulNBits and GatherBlockQuantized.
#pragma once

#include <memory>
#include <set>
#include <string>

#include "quant/quant.h"

namespace ongrad::quant {

/// Both take over the stored tensors of a model that nobody else has, as an Editor does.
std::shared_ptr<Model> with_rounded_blocks(const Model& model, const Settings& settings,
                                           const std::set<std::string>& float_layers);
std::shared_ptr<Model> with_packed_blocks(const Model& prepared);

bool has_rounded_blocks(const Model& model);

}  // namespace ongrad::quant
