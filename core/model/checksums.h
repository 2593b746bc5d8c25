// Telling whether two models are the same but for what trains. Checkpoints hold these, so they must stay as they are.
#pragma once

#include <functional>

#include "model/model.h"

namespace ongrad {

/// Of what saving the model keeps: each node's operator, first output and whole-number attributes, in any order.
uint32_t structure_checksum(const Model& model);
/// Of the float tensors that `counts`, such as the weights behind adapters.
uint32_t constants_checksum(const Model& model, const std::function<bool(const StoredTensor&)>& counts);

}  // namespace ongrad
