// Release 0.1.0 did not recover the source model, so its weight files and checkpoints lack what recovery restores.
#pragma once

#include "base/safetensors.h"
#include "model/model.h"

namespace ongrad {

/// In the metadata of every later file.
inline constexpr const char* kRecoveryKey = "ongrad.recovery";

bool is_from_before_recovery(const TensorFile& file);

/// The name under which such a file holds a copy that was merged then. Empty if it does not.
std::string name_before_recovery(const StoredTensor& stored, const TensorFile& file);

/// Adds what the file lacks, with the values at which the model computes what it did when the file was saved.
void add_restored_tensors(const Model& model, TensorFile& file);

}  // namespace ongrad
