// Edits work on a model's main graph. To reach what lies inside If nodes, they move the branches into the main graph,
// do their work, and move them back. In between, the model runs as before but cannot be saved.
#pragma once

#include <memory>

#include "model/model.h"

namespace ongrad {

enum class Flatten { kAll, kThoseWithLayers };

/// Both take over the stored tensors of a model that nobody else has, as an Editor does.
std::shared_ptr<Model> with_flat_branches(std::shared_ptr<Model> model, Flatten which);
/// Each node goes back where it was, and a new node into the innermost branch that has all its readers. Weights stay in
/// the main graph.
std::shared_ptr<Model> with_nested_branches(std::shared_ptr<Model> model);

/// Whether a node of a flat model came from a branch.
bool is_from_branch(const onnx::NodeDraft& node);

}  // namespace ongrad
