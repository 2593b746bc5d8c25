// How far a fit has come. The trainer keeps it, so that checkpoints hold it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/tensor.h"
#include "losses/metrics.h"

namespace ongrad {

struct History {
  /// One number for each epoch: "loss", each metric, both also with "validation_" before them, and "learning_rate".
  std::map<std::string, std::vector<double>> curves;
  std::vector<double> step_losses;
  int64_t best_epoch = -1;
  bool stopped_early = false;
};

inline constexpr const char* kOfOtherData =
    "of a run on other data; set resume to false to start a new one, and to go on from that run's weights, call "
    "load_checkpoint with no loader first";

struct FitState {
  std::string data;  // the loader's description, or empty for the host's own batches
  /// Of the loader's data, or of the last whole epoch of the host's batches. 0 if it is not known.
  uint64_t fingerprint = 0;
  bool is_repeatable = false;  // whether the host's last two epochs had the same rows
  uint64_t first_order = 0;    // the loader's epoch for epoch 0
  int64_t epoch = 0;
  int64_t batch = 0;  // how many of this epoch are done
  Tally tally;        // of those
  History history;
  std::string ranking;    // what the best was chosen by
  double best_score = 0;  // lower is better
  NamedTensors best_weights;
  /// Those that the best replaced at the end, and the trainer's step then. A fit that is extended goes on from them.
  NamedTensors last_weights;
  int64_t last_step = 0;
  int64_t stopped_of_epochs = -1;  // how many epochs it was to have, if the host stopped it
  bool is_finished = false;

  // These two are not saved.
  bool is_from_checkpoint = false;
  std::string checkpoint;  // the path that it saves to
};

/// Without its tensors. Nothing if the checkpoint is of no fit.
std::optional<FitState> fit_in_checkpoint(const std::string& path);

}  // namespace ongrad
