// The state of a built graph as one safetensors file. docs/checkpoints.md describes the format.
#pragma once

#include <string>

#include "building/builder.h"

namespace ongrad {

/// Every variable, those of optimizers included, and where the random numbers have got to.
void save_graph_checkpoint(Builder& builder, const std::string& path);
/// Changes everything or nothing. The file and the graph must have the same variables.
void load_graph_checkpoint(Builder& builder, const std::string& path);

}  // namespace ongrad
