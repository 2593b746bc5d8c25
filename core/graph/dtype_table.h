// The dtype of each tensor of a graph and its subgraphs, from the schemas alone. It needs no shapes, so no trace.
#pragma once

#include <unordered_map>
#include <vector>

#include "graph/graph.h"

namespace ongrad {

class DTypeTable {
 public:
  /// The graph's nodes must fit their schemas.
  explicit DTypeTable(const Graph& graph);

  /// Undefined for an input that was left out, and where only a trace would tell.
  DType of(Output tensor) const { return tensor ? dtypes_.at(tensor.operation)[tensor.index] : DType{}; }

 private:
  DType inferred(const Operation& operation, int index) const;

  std::unordered_map<const Operation*, std::vector<DType>> dtypes_;
};

}  // namespace ongrad
