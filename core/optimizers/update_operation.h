// The one operation that applies an optimizer's update in a built graph.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "building/gradients.h"
#include "optimizers/optimizer.h"

namespace ongrad {

struct UpdateOperation {
  struct Entry {
    Gradient gradient;
    std::map<std::string, Output> slots;  // with "step", if the rule counts steps
    Output constraint;
  };

  std::shared_ptr<const Optimizer> rule;
  std::map<std::string, Output> bound;
  std::vector<Entry> entries;
  Outputs counters;  // 1 is added to each
  /// It does not read these, but comes after whatever they come after.
  Outputs earlier = {};
  Output clock = {};  // if the rule has a schedule: the variable that counts its steps
};

const Operation& add_update(const Scope& scope, UpdateOperation update);

}  // namespace ongrad
