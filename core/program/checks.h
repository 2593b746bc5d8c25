// Conditions on data. A plan tests them all before it changes any variable.
#pragma once

#include <string>

#include "base/tensor.h"
#include "program/value.h"

namespace ongrad {

/// Thrown by a plan whose trace assumed a value that this run does not have.
struct GuardFailed {};

/// Thrown by a plan when a value given to require_finite is not.
struct NotFinite {
  Value value;
};

/// The contents of a value, now. Unless it is static, a guard makes sure that each run agrees.
Tensor concrete(Value value);

/// Refuses a run in which some element of `holds` is false, with "<subject> <its value> at <where> <complaint>".
void require_each(Value holds, Value shown, std::string subject, std::string complaint);

void require_finite(Value x);
/// Also refuses elements so large that an optimizer could not square them.
void require_safe_gradient(Value x);

/// One bool.
Value all_finite(Value x);

/// A cast that refuses a run in which it would change a value.
Value exact_cast(Value x, DType dtype, std::string subject);

/// At once: rounded for a float dtype, and exactly for any other.
Tensor converted(const Tensor& tensor, DType dtype);

}  // namespace ongrad
