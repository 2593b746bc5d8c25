// Files of named tensors, in the safetensors format. docs/checkpoints.md says what ours add to it.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "base/tensor.h"

namespace ongrad {

struct TensorFile {
  std::map<std::string, Tensor> tensors;
  std::map<std::string, std::string> metadata = {};
  std::shared_ptr<const std::string> bytes = {};  // which the tensors of a file that was read borrow

  /// The tensors that were left out of `tensors` since we do not have their dtype, with the name of that.
  std::map<std::string, std::string> unreadable = {};

  /// Refuses a name that it has.
  void add(const std::string& name, const Tensor& tensor);
  /// Whether Ongrad wrote it.
  bool is_ours() const;
  /// Empty if it is not there.
  std::string metadata_at(const std::string& key) const;
};

/// Atomically, with a format version and a checksum.
void write_safetensors(const std::string& path, const TensorFile& file);

/// A file that we wrote must be whole, and of a format that we know.
TensorFile read_safetensors(const std::string& path);
/// The same, for bytes that were read from `path`.
TensorFile decode_safetensors(std::string contents, const std::string& path);

}  // namespace ongrad
