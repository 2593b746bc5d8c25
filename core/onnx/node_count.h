// Refuses a file that would have too many nodes, before any is linked.
#pragma once

#include "onnx/draft.h"

namespace ongrad::onnx {

/// Inputs, initializers and what a subgraph borrows are operations too. The limit on nodes leaves them this much room.
inline constexpr int64_t kOperationsPerNode = 4;

/// Refuses a model that would have too many nodes, or nest too deep, with each call of a function as a copy of it.
/// That can be exponential in the size of the file, so it is counted before anything is copied.
void require_linkable_size(const ModelDraft& model);

}  // namespace ongrad::onnx
