// The kernels take a bool to be 0 or 1, which bytes from outside need not be.
#pragma once

#include <algorithm>

#include "base/error.h"
#include "base/tensor.h"

namespace ongrad {

/// Empty for another dtype.
inline std::span<uint8_t> bool_bytes_of(const Tensor& tensor) {
  return {tensor.data<uint8_t>(), tensor.dtype() == DType::kBool ? tensor.byte_size() : 0};
}

inline void require_plain_bools(const Tensor& tensor) {
  const std::span<uint8_t> bytes = bool_bytes_of(tensor);
  const auto other = std::ranges::find_if(bytes, [](uint8_t byte) { return byte > 1; });
  if (other != bytes.end()) fail(ErrorCode::kInvalidArgument, "a bool holds ", int{*other}, "; expected 0 or 1");
}

}  // namespace ongrad
