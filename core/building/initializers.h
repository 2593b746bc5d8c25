// The first values of variables, drawn as `torch.nn.init` draws them.
#pragma once

#include <string>
#include <string_view>

#include "building/builder.h"

namespace ongrad {

struct Initializer {
  enum class Kind { kNormal, kUniform, kOrthogonal };

  Kind kind;
  /// The mean and the deviation, the two bounds, or nothing and the gain.
  double first, second;

  static Initializer constant(double value) { return {Kind::kUniform, value, value}; }
  static Initializer within(double bound) { return {Kind::kUniform, -bound, bound}; }
  /// Options: "kind", and the record of that name.
  static Initializer from_json(std::string_view json, const Shape& shape);

  /// For the variable that `scope` would add next. Only that name and the graph's seed decide the numbers, so they stay
  /// as other parts of a network change.
  Tensor draw(const Scope& scope, const TensorType& type) const;
};

}  // namespace ongrad
