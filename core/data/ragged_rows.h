// Rows of different lengths, which lie end to end along the first axis of their tensors.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/tensor.h"

namespace ongrad {

class RaggedRows {
 public:
  explicit RaggedRows(const std::vector<int64_t>& lengths);

  int64_t count() const { return std::ssize(starts_) - 1; }
  int64_t steps() const { return starts_.back(); }
  /// Whether a tensor has an entry for each step of each row.
  bool has_steps(const Tensor& tensor) const { return !tensor.shape().empty() && tensor.shape()[0] == steps(); }
  uint64_t fingerprint() const;

  /// These rows, each filled up on the right to the length of the longest. It reuses `batch` if that has the type.
  void pad(const Tensor& source, std::span<const int64_t> rows, double filler, Tensor& batch) const;
  /// 1 where those have a step of their own, as int64.
  void mask(std::span<const int64_t> rows, Tensor& batch) const;

  /// Brings rows of like length into one batch. With a key, the batches stay random and come in a random order.
  void group(std::vector<int64_t>& order, int64_t batch_size, std::optional<uint64_t> key) const;

 private:
  int64_t length(int64_t row) const { return starts_[row + 1] - starts_[row]; }
  /// Gives `batch` that type, with the rows and their steps in place of the first axis.
  void shape(TensorType type, std::span<const int64_t> rows, Tensor& batch) const;

  std::vector<int64_t> starts_{0};
};

}  // namespace ongrad
