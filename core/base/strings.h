// Tensors of text, such as a classifier's class names.
#pragma once

#include <string>
#include <vector>

#include "base/tensor.h"

namespace ongrad {

/// An element is the address of the one copy that the process keeps of its text. So kernels move and compare
/// strings as they do numbers, and no tensor owns any.
Tensor tensor_of_strings(const Shape& shape, const std::vector<std::string>& strings);
std::vector<std::string> strings_of(const Tensor& tensor);

}  // namespace ongrad
