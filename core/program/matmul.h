#pragma once

#include "program/value.h"

namespace ongrad {

/// NumPy's matmul. `bias`, if given, has one element for each column of the result and is added to every row.
Value matmul(Value a, Value b, Value bias = {});

/// If `y` is a product with no bias, the same with this one. Otherwise none.
Value with_bias(Value y, Value bias);
/// None, unless `y` is a product with no bias.
Values factors_of(Value y);

}  // namespace ongrad
