// Sorts a graph's nodes so that each follows those that it reads.
#pragma once

#include <vector>

#include "graph/graph.h"

namespace ongrad::onnx {

/// The file's order, except where a node comes before one that it needs. `needs` has the names that each reads.
std::vector<size_t> topological_order(const std::vector<Operation>& nodes, const std::vector<Strings>& needs);

}  // namespace ongrad::onnx
