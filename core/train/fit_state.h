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
  double best_score = 0;  // lower is better
  NamedTensors best_weights;
  bool is_finished = false;
  bool is_from_checkpoint = false;
};

}  // namespace ongrad
