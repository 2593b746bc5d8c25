#pragma once

#include <span>
#include <string>

#include "base/tensor.h"
#include "program/value.h"

namespace ongrad {

/// Runs the computation of `symptom` again, watching every value, and says where NaN or infinity began.
std::string explain_non_finite(Value symptom, const Values& arguments, std::span<const Tensor* const> tensors);

}  // namespace ongrad
