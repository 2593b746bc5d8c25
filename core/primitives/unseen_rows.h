// Proves from a program which rows of its products the results cannot see, such as those of padding, of tokens without
// a label, or of all but a first token. The proof is itself a few small instructions, so each run finds its own rows.
#pragma once

#include <utility>
#include <vector>

#include "program/value.h"

namespace ongrad {

/// Pairs of a value and a substitute that skips rows. With them, `results`, the program's checks, and the gradients of
/// the results with respect to `weights` stay the same. It must run before those gradients are traced.
std::vector<std::pair<Value, Value>> skip_unseen_rows(const Values& results, const Values& weights);

}  // namespace ongrad
