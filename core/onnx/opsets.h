#pragma once

#include "graph/graph.h"
#include "onnx/draft.h"

namespace ongrad::onnx {

/// The first opset that has the node's operator, and the inputs and attributes that it uses.
int opset_needed_by(const Operation& node);

/// Declares these opsets, and an IR version that has them. It changes no node.
void declare_opsets(ModelDraft& model, const Opsets& opsets);

}  // namespace ongrad::onnx
