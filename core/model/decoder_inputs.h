// The inputs of a language model, by the names that Hugging Face's exporters and ONNX Runtime's model builder give
// them.
#pragma once

#include <optional>

#include "onnx/document.h"

namespace ongrad {

/// What the feeds have for an input, or null. A lone feed with no name is for any.
const Tensor* feed_for(Output input, const NamedTensors& feeds);

class DecoderInputs {
 public:
  explicit DecoderInputs(const onnx::Document& document);

  /// Each is none if the model has no such input. The ids may have any name.
  Output ids() const { return ids_; }
  Output mask() const { return mask_; }
  /// Whether its caches or its operators prove that no token sees a later one.
  bool is_causal() const { return !caches_.empty() || counts_tokens_; }

  /// For a decoder: checks the feeds, and gives them in `room` with what they leave out of the caches, the mask, the
  /// positions and the branch flag. For any other model it gives `feeds`.
  const NamedTensors& completed(const NamedTensors& feeds, NamedTensors& room) const;
  const NamedTensors& completed(NamedTensors&& feeds, NamedTensors& room) const = delete;
  /// Refuses texts on which the next token's loss would be wrong.
  void check_for_training(const NamedTensors& feeds) const;

 private:
  void note(const Operation& node);
  void check_ids(const NamedTensors& feeds) const;
  void check_length(int64_t row, int64_t tokens) const;
  void require_right_padding(const NamedTensors& feeds) const;
  /// Returns how many tokens they hold.
  int64_t add_caches(NamedTensors& feeds, int64_t rows) const;
  void add_positions(NamedTensors& feeds, int64_t rows, int64_t steps, int64_t past) const;

  Output ids_, embeddings_, mask_, positions_, branch_flag_;
  Outputs caches_;
  bool is_decoder_ = false;
  bool counts_tokens_ = false;  // in place of reading the mask, as GroupQueryAttention does
  bool sums_mask_ = false;      // for its positions
  std::optional<int64_t> vocabulary_, most_positions_;
};

}  // namespace ongrad
