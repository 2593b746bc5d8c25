// Reads and writes ONNX's TensorProto.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "onnx/draft.h"

namespace ongrad::onnx {

TensorDraft decode_tensor(std::string_view message, DataFolder& folder);

/// As a dense one, which is also how it is saved.
TensorDraft decode_sparse_tensor(std::string_view message, DataFolder& folder);

/// The contents of a file of external data, as it is being put together.
struct ExternalData {
  std::string location;
  std::vector<std::string_view> pieces = {};
  uint64_t size = 0;
  std::vector<Tensor> held = {};  // what the pieces point into
};

/// With `external`, the elements of all but a small tensor go there.
std::string encode_tensor(const TensorDraft& tensor, ExternalData* external);

}  // namespace ongrad::onnx
