// Finds the node at which NaN or infinity began, after a step was refused.
#pragma once

#include <string>

#include "plan/backend.h"

namespace ongrad {

/// Runs the computation of `symptom` again, watching every value, and says where NaN or infinity began.
std::string explain_non_finite(Value symptom, const Values& arguments, Arguments tensors, const Backend& backend);

}  // namespace ongrad
