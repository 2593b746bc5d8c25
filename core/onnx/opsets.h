// Which opsets a graph needs, and declaring them in its file.
#pragma once

#include "graph/dtype_table.h"
#include "graph/graph.h"
#include "onnx/draft.h"

namespace ongrad::onnx {

/// The first opset that has the node's operator, and the inputs, attributes and dtypes that it uses. It is only exact
/// from 13 on.
int opset_needed_by(const Operation& node, const DTypeTable& dtypes);

int64_t ir_version_of(const ModelDraft& model);

/// Declares these opsets, and an IR version that has them. It changes no node.
void declare_opsets(ModelDraft& model, const Opsets& opsets);

}  // namespace ongrad::onnx
