// How far a fit has come. The trainer keeps it, so that checkpoints hold it.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/tensor.h"
#include "train/metrics.h"

namespace ongrad {

struct History {
  /// One number for each epoch: "loss", each metric, both also with "validation_" before them, and "learning_rate".
  std::map<std::string, std::vector<double>> curves;
  std::vector<double> step_losses;
  int64_t best_epoch = -1;
  bool stopped_early = false;
};

struct FitState {
  std::string data;          // the loader's description, or empty for the host's own batches
  uint64_t first_order = 0;  // the loader's epoch for epoch 0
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

}  // namespace ongrad
