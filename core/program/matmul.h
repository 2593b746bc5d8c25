#pragma once

#include "program/value.h"

namespace ongrad {

/// NumPy's matmul. `bias`, if given, has one element for each column of the result and is added to every row.
Value matmul(Value a, Value b, Value bias = {});

}  // namespace ongrad
