// Conditions on data. Their kernels only set a status, which a plan reads before it changes any variable.
#pragma once

#include <string>

#include "base/tensor.h"
#include "program/value.h"

namespace ongrad {

/// Thrown by a plan whose trace assumed a value that this run does not have.
struct GuardFailed {
  Value assumed;
  uint64_t found;  // the first bytes of what the run has instead
};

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

// The primitives.

/// Fails unless its two inputs have the same bytes. It reports the first eight of its first.
struct Guard {
  TensorType infer(const Values&) const;
  [[noreturn]] void refuse(const CheckStatus& status, const Values& inputs) const;
};

/// Fails at the first false element of its first input, and reports that element of its second.
struct CheckEach {
  std::string subject, complaint;

  TensorType infer(const Values&) const;
  [[noreturn]] void refuse(const CheckStatus& status, const Values& inputs) const;
};

/// Fails if its input, which is what AllFinite says of `value`, is false.
struct CheckFinite {
  Value value;

  TensorType infer(const Values&) const;
  [[noreturn]] void refuse(const CheckStatus&, const Values&) const;
};

struct AllFinite {
  double factor;  // It asks about the elements times this.

  bool operator==(const AllFinite&) const = default;
  TensorType infer(const Values&) const;
};

}  // namespace ongrad
