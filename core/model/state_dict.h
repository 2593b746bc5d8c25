// Matches the tensors of a PyTorch state_dict to those of a model.
#pragma once

#include "base/safetensors.h"
#include "model/model.h"

namespace ongrad {

/// A file that another program wrote, such as a PyTorch state_dict, under the names and in the layouts of the model's
/// tensors. Its keys may be their paths or their names. Keys that are neither stay as they are.
/// Refuses a parameter that the exporter folded, since it cannot be put in its place.
TensorFile in_terms_of(const Model& model, const TensorFile& file, bool is_strict);

}  // namespace ongrad
