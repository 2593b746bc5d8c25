// Variables, whole or partitioned. A partitioned variable is the operation that joins its parts.
#pragma once

#include "building/builder.h"

namespace ongrad {

/// Cuts `initial` along an axis into at most `count` parts, of which the first are one longer where it does not divide.
Output partitioned_variable(const Scope& scope, const Tensor& initial, int64_t count, int64_t axis, bool is_trainable);

/// The variable itself, the parts of a partitioned one, or nothing for any other tensor.
Outputs parts_of(Output tensor);
Outputs trainable_variables(Builder& builder);

/// `type` is "Assign", "AssignAdd" or "AssignSub". Returns the new value.
Output assign(const Scope& scope, std::string_view type, Output variable, const Argument& value);
Output assign_parts(const Scope& scope, std::string_view type, Output variable, const std::vector<Argument>& values);

/// After each update by an optimizer, the variable takes the value that `constrained` has for it.
void set_constraint(Builder& builder, Output variable, Output constrained);

/// These two copy, at once.
Tensor read_variable(Builder& builder, Output variable);
void write_variable(Builder& builder, Output variable, const Tensor& value);

}  // namespace ongrad
