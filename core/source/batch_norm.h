// Exporters fold a BatchNorm into the layer before it. If it was never trained, it changed almost nothing, so it can
// be put back for training, and folded again on saving. If it was trained, its statistics are gone.
#pragma once

#include <array>
#include <string>

#include "source/draft_index.h"

namespace ongrad::source {

struct FoldedBatchNorm {
  /// Of the scale, the bias, the mean and the variance. The first two are empty if it has no parameters.
  std::array<std::string, 4> paths = {};
  /// Whether only the names of the layer's tensors suggest it.
  bool is_guess = false;
  double momentum = 0.1, epsilon = 1e-5;  // as PyTorch means them
};

/// Of a Conv, a ConvTranspose or a Gemm with these weights. 0 if they do not fit it.
int64_t output_channels(const NodeDraft& layer, const Tensor& weights);

/// For a layer of the main graph into which it was folded. A trained one is only noted on the layer's tensors.
void restore_batch_norm(DraftIndex& index, NodeDraft& layer, const FoldedBatchNorm& norm);
/// The same for those that the names of a layer's tensors give away.
void restore_batch_norms_by_name(DraftIndex& index);
/// Marks the BatchNormalization nodes whose statistics are still those that they started with.
void mark_untrained_batch_norms(const DraftIndex& index);

/// Folds each restored BatchNorm into its layer again, unless an edit has come between the two.
void fold_restored_batch_norms(DraftIndex& index);

}  // namespace ongrad::source
