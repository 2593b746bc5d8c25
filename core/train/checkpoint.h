// A trainer's whole state as one safetensors file. docs/checkpoints.md describes the format.
#pragma once

#include "base/json.h"
#include "base/safetensors.h"
#include "model/weight_files.h"
#include "train/training_state.h"

namespace ongrad {

inline std::string slot_name(const std::string& name) { return text_of(kTrainerPrefix, "slots/", name); }
inline std::string snapshot_name(std::string_view kind, const std::string& name) {
  return text_of(kTrainerPrefix, kind, "/", name);
}

/// The loader may be null.
TensorFile checkpoint_of(const TrainingState& training, const DataLoader* loader);
/// Changes everything or nothing. `path` is for errors.
void restore_checkpoint(TrainingState& training, TensorFile file, const std::string& path, DataLoader* loader);

/// Rewrites a checkpoint of release 0.1.0 as it would be written now, if it is of this model.
void migrate_checkpoint(const TrainingState& training, TensorFile& file, Json& state);

/// Of the model's float tensors that the file leaves out.
uint32_t checksum_of_rest(const Model& model, const TensorFile& file);

}  // namespace ongrad
