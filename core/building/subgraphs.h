// Turning operations that were built in the main graph into a branch or a loop's body.
#pragma once

#include <string>

#include "building/builder.h"

namespace ongrad {

/// Some operations of the main graph: all that `results` need, from the one with the id `first` on.
struct Block {
  int first = 0;
  Outputs arguments = {};  // inputs of the graph that stand for those of the subgraph
  Outputs results = {};
};

/// A copy of the block, whose names start with `prefix`. The earlier tensors and the variables that it reads become
/// captures of `owner`, and what it waits for becomes control inputs of that.
SubgraphPtr subgraph_of(const Graph& graph, const Block& block, const std::string& prefix, Operation& owner);

}  // namespace ongrad
