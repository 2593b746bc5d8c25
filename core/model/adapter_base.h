// Adapters correct particular matrices, and mean nothing beside others. Their files hold a sketch of those matrices: a
// few random projections, which rounding to fewer bits moves only a little.
#pragma once

#include "base/safetensors.h"
#include "model/model.h"

namespace ongrad {

/// Both do nothing for a model without adapters, and leave out the matrices that the file holds itself.
void describe_adapter_base(const Model& model, TensorFile& file);
/// A file without a sketch passes.
void require_same_adapter_base(const Model& model, const TensorFile& file);

}  // namespace ongrad
