// The dtypes and shapes of a node's outputs, found while the graph is built.
#pragma once

#include "graph/graph.h"

namespace ongrad {

/// Checks a new operation and fills in its output types. Dtypes come from the schema. Shapes come from running its
/// lowering with the dimensions that are known; where that needs more, they are unknown and its checks wait for a run.
void infer_output_types(Operation& operation);

}  // namespace ongrad
