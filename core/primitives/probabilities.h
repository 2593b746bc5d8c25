// Finding what a model's final probabilities were made from, so that a loss needs neither their rounded values nor a
// second softmax. Each looks through casts and rearrangements, and gives none if `y` is something else.
#pragma once

#include "program/value.h"

namespace ongrad {

/// z, if y is sigmoid(z). For 1 - sigmoid(z), it is -z.
Value logits_behind_sigmoid(Value y);

/// log(y), if y is made of softmaxes and sigmoids, perhaps joined or normalized. For a log_softmax, y itself.
Value log_probabilities_behind(Value y);

Value log_sigmoid(Value z);

}  // namespace ongrad
