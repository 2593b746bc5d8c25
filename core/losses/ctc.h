// Connectionist temporal classification: the likelihood of a label, summed over all its alignments to the steps.
#pragma once

#include "losses/classification.h"

namespace ongrad {

/// One term for each row of `output`, which is [batch, steps, classes]. `target` is [batch, longest], and is padded
/// with the ignored label. For a mean, each term is divided by the length of its label, as in PyTorch.
LossTerms ctc(Value output, OutputKind& kind, Value target, int64_t blank, bool takes_mean,
              const ClassSettings& settings);

}  // namespace ongrad
