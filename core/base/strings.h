// Tensors of text, such as a classifier's class names.
#pragma once

#include <string>
#include <vector>

#include "base/tensor.h"

namespace ongrad {

/// An element is the address of the one copy that the process has of its text, so kernels move and compare strings as
/// they do numbers. A text lives while a tensor that was made here, or by `copy_of` or `clone`, holds it.
Tensor tensor_of_strings(const Shape& shape, const std::vector<std::string>& strings);
std::vector<std::string> strings_of(const Tensor& tensor);

/// For a tensor whose elements were copied from another: if they are strings, it then holds them too.
inline void hold_strings(Tensor& tensor) {
  if (tensor.dtype() == DType::kString) tensor = tensor.clone();
}

}  // namespace ongrad
