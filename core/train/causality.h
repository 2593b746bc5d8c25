// Keeps a language model from learning to copy its input, which it would do with a low loss and no error.
#pragma once

#include <optional>

#include "losses/losses.h"
#include "model/model.h"

namespace ongrad {

class CausalityCheck {
 public:
  /// Refuses the next token's loss on a model that sees that token, and cross-entropy against the ids on one that does
  /// not. `output` is what the loss reads, and the target may be none. The caller holds the graph's lock.
  void check(const Model& model, Output output, const Loss& loss, const NamedTensors& feeds, const Tensor& target);

 private:
  /// Which outputs change with a token.
  struct Reach {
    bool earlier, later;
  };

  std::optional<Reach> reach_in(const Model& model, Output output, const NamedTensors& feeds);

  std::optional<Reach> reach_;
};

}  // namespace ongrad
