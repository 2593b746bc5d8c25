// Gradients as operations of the graph: ONNX's Gradient nodes, and ordinary operators around them.
#pragma once

#include <optional>
#include <vector>

#include "building/builder.h"

namespace ongrad {

struct GradientRequest {
  struct Target {
    Output y;
    std::optional<Argument> dy;  // of y's shape, or a scalar; ones by default
  };

  std::vector<Target> targets;
  Outputs sources;
  /// Nothing flows back through these, though each has its own gradient if it is a source.
  Outputs stops;
  /// Whether a variable that is only gathered from, along axis 0, gets a sparse gradient.
  bool allows_sparse = true;
};

struct Gradient {
  Output source;
  Output values;        // none if there is no path
  Output indices = {};  // if it is sparse: the row of the source that each row of `values` adds to
};

/// The gradients of the sum of all targets, in the order of the sources.
std::vector<Gradient> add_gradients(const Scope& outer, const GradientRequest& request);

/// In the shape of its source.
Output dense_gradient(const Scope& scope, const Gradient& gradient);

}  // namespace ongrad
