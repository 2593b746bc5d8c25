// Recovering the source model from the shape of the graph, for what no record tells. recover.cc calls these in order.
#pragma once

#include "source/draft_index.h"
#include "source/names.h"

namespace ongrad::source {

/// The TorchScript exporter stores equal tensors once, and gives the others their names with Identity nodes.
void split_identity_copies(DraftIndex& index, Exporter exporter);
/// Other exporters leave no trace, but nobody means to tie a running statistic, or the fresh biases of two layers.
void split_merged_tensors(DraftIndex& index, Exporter exporter);
/// Finds the paths of the tensors that the TorchScript exporter renamed, from their nodes and their biases.
void find_paths_in_node_names(const DraftIndex& index);
/// An embedding that is also the output layer is stored twice, once transposed.
void tie_transposes(const DraftIndex& index);
/// A table's only row of zeros, at index 0 or 1, is its padding.
void mark_padding_rows(const DraftIndex& index);
/// x + (f(x) - x) has a purpose only if the difference was detached.
void mark_straight_through(const DraftIndex& index);
/// Stochastic depth, exported in training mode, is a random mask that multiplies a branch.
void mark_drop_masks(const DraftIndex& index);

}  // namespace ongrad::source
