// A trainer's whole state as one safetensors file. docs/checkpoints.md describes the format.
#pragma once

#include "base/json.h"
#include "base/safetensors.h"
#include "model/weight_files.h"
#include "train/trainer.h"

namespace ongrad {

inline std::string slot_name(const std::string& name) { return text_of(kTrainerPrefix, "slots/", name); }
inline std::string snapshot_name(std::string_view kind, const std::string& name) {
  return text_of(kTrainerPrefix, kind, "/", name);
}

/// Its callers hold the trainer's locks.
class Trainer::Checkpoint {
 public:
  static TensorFile contents(const Trainer& trainer, const DataLoader* loader);
  /// Changes everything or nothing.
  static void restore(Trainer& trainer, TensorFile file, DataLoader* loader);

 private:
  /// Rewrites a checkpoint of release 0.1.0 as this trainer would have written it, if it is of this model.
  static void migrate(const Trainer& trainer, TensorFile& file, Json& state);
};

/// Of the model's float tensors that the file leaves out.
uint32_t checksum_of_rest(const Model& model, const TensorFile& file);

}  // namespace ongrad
