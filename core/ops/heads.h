// What the attention operators share. Tensors of heads are [batch, heads, steps, features].
#pragma once

#include "program/value.h"

namespace ongrad {

/// From and to [batch, steps, heads * features].
Value split_heads(Value x, int64_t heads);
Value join_heads(Value x);

/// Lets each head serve an equal run of `count` heads.
Value repeat_heads(Value x, int64_t count);

/// [queries, keys]: whether a key is no later than the query, which comes after `past` keys.
Value causal_mask(Program& program, int64_t queries, int64_t keys, int64_t past);

/// Turns the first pairs of each head's features by the angles whose cosines and sines are given, as
/// [batch or 1, steps, pairs]. A pair is two neighbours if `is_interleaved`, and otherwise lies `pairs` apart.
Value rotated(Value x, Value cosines, Value sines, bool is_interleaved);

}  // namespace ongrad
