// Sums the gradients of a built graph over the ranks of a job.
#pragma once

#include <memory>
#include <vector>

#include "building/gradients.h"
#include "distributed/communicator.h"
#include "optimizers/optimizer.h"

namespace ongrad {

/// For an update of a built graph, on every rank: gives the variables the values of rank 0, and returns inputs that
/// each run feeds with the sums of these gradients over the ranks. The caller adds `exchange` to the builder.
std::vector<Gradient> joint_gradients(const Scope& scope, const std::vector<Gradient>& own, const Optimizer& rule,
                                      const std::shared_ptr<Communicator>& communicator, Builder::Exchange& exchange);

}  // namespace ongrad
