// Reads and writes ONNX's TensorProto.
#pragma once

#include <string>
#include <string_view>

#include "base/files.h"
#include "onnx/draft.h"
#include "onnx/rope.h"

namespace ongrad::onnx {

/// Where the bytes of tensors come from.
struct TensorSource {
  DataFolder folder;
  /// Whether a tensor's bytes in the message may be given up once they are decoded, so that no file is held twice.
  bool may_discard = false;
};

/// A tensor with two axes or more is deferred.
TensorDraft decode_tensor(std::string_view message, TensorSource& source);

/// As a dense one, which is also how it is saved.
TensorDraft decode_sparse_tensor(std::string_view message, TensorSource& source);

/// A file of external data, as it is being put together.
struct ExternalData {
  std::string location;
  Rope contents = {};
};

/// With `external`, the elements of all but a small tensor go there.
Rope encode_tensor(const TensorDraft& tensor, bool rounds_stochastically, ExternalData* external);

}  // namespace ongrad::onnx
