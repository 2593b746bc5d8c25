// Exporters spell GELU, the normalizations, attention and a linear layer out in several operators. Found before
// differentiation, each becomes one primitive again, which keeps less for its gradient. So does a BatchNorm with its
// activation. A back end may want none, as the reference kernels do.
#pragma once

#include "program/value.h"

namespace ongrad {

/// The function that `y` completes, or else `y` itself.
Value with_idiom_found(Value y);

/// x, if y is relu(x), and otherwise none. A maximum can be taken before the ReLU, which then has less to do.
Value before_relu(Value y);

}  // namespace ongrad
