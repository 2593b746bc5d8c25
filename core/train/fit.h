#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "train/trainer.h"

namespace ongrad {

struct Progress {
  int64_t epoch;  // from 0
  int64_t step;   // steps done in this call, over all epochs
  int64_t total_steps;
  double loss;  // of this step
};

struct History {
  std::vector<double> losses;  // each epoch's mean over its rows
  std::vector<double> step_losses;

  std::string to_json() const;
};

/// Options: "epochs". `on_step` is called after each step and returns false to stop.
History fit(Trainer& trainer, DataLoader& loader, std::string_view options_json,
            const std::function<bool(const Progress&)>& on_step);

}  // namespace ongrad
