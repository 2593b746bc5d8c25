// The loss of a language model. It is computed for a few tokens at a time, with its gradient, so that the logits of a
// batch are never held whole.
#pragma once

#include "losses/classification.h"

namespace ongrad {

/// Labels that are not shifted, of which none follows padding. With none given, they are the ids of the real tokens.
/// The mask may be none, and may start with the tokens of a cache.
Value token_labels(Value labels, Value ids, Value mask, int64_t ignored_label);

/// The cross-entropy of each position's scores against the label of the next. `sample_weights` may be none.
LossTerms next_token(Value output, OutputKind& kind, Value labels, Value sample_weights, ClassSettings settings);

}  // namespace ongrad
