#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "base/tensor.h"

namespace ongrad {

/// A stored tensor that outlives programs. Its type and its address never change, so plans can point at it.
struct Variable {
  Variable(std::string name, Tensor value, DType file_dtype = {})
      : name(std::move(name)), value(std::move(value)), dtype(is_half(file_dtype) ? file_dtype : this->value.dtype()) {}

  /// Copies `source` in, converting between float dtypes.
  void assign(const Tensor& source);
  void check_assignable(const Tensor& source) const;

  const std::string name;
  const Tensor value;
  /// What its readers take it for. If that is half precision, the value is float32, so that small updates add up.
  const DType dtype;
  /// Rises with every write, which tells whoever derived something from the value that it is stale.
  uint64_t version = 0;
  /// Seldom or never written, so that tracers may fold it.
  bool is_constant = false;
};

using VariablePtr = std::shared_ptr<Variable>;

}  // namespace ongrad
