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

}  // namespace ongrad
