#pragma once

#include <string>
#include <string_view>

#include "base/tensor.h"

namespace ongrad::onnx {

struct DecodedTensor {
  std::string name;
  DType dtype{};
  Tensor tensor;         // none if we cannot compute with its dtype
  std::string unparsed;  // the other fields; all of them if there is no tensor
};

/// External data is found beside `model_path`, and refused if that is empty.
DecodedTensor decode_tensor(std::string_view message, const std::string& model_path);

std::string encode_tensor(std::string_view name, const Tensor& tensor, std::string_view unparsed = {});

}  // namespace ongrad::onnx
