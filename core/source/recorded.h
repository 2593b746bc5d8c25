// Recovering the source model from the exporter's record. recover.cc calls these in this order.
#pragma once

#include "source/draft_index.h"
#include "source/record.h"

namespace ongrad::source {

/// Gives each module its own copy of a node that the exporter shared between modules whose parameters were equal.
void split_recorded_nodes(DraftIndex& index, const Record& record);
/// Gives each stored tensor its paths and its role, and splits those that stand for several.
void attribute_recorded_tensors(DraftIndex& index, const Record& record);
/// Ties precomputed transposes, exponentials and repeated rows to the parameters that they came from.
void derive_recorded_tensors(DraftIndex& index, const Record& record);
/// Marks modules, `detach` and `padding_idx`, and restores dropped biases and untrained BatchNorms.
void restore_recorded_nodes(DraftIndex& index, const Record& record);
/// The parameters that no tensor of the draft is.
Strings lost_parameters(const onnx::ModelDraft& draft, const Record& record);

/// The argument of the FX node that an input of one of its ONNX nodes is. Null if that is not known.
/// For a constant that only the ONNX form of the operator needs, it is the literal "None".
const FxArgument* argument_behind(Read read, const FxNode& fx);

}  // namespace ongrad::source
