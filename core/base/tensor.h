// An array in the host's memory, which is how values enter and leave the core.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/shape.h"

namespace ongrad {

/// A cache line, and the widest vector.
inline constexpr size_t kAlignment = 64;

/// Aligned memory that is not initialized.
std::shared_ptr<std::byte> allocate(size_t bytes);

/// A row-major array. Copies share the elements; `clone` does not.
class Tensor {
 public:
  /// No tensor at all.
  Tensor() = default;
  static Tensor uninitialized(TensorType type);
  static Tensor filled(TensorType type, double value);
  static Tensor copy_of(TensorType type, const void* data);
  /// Over memory that the caller keeps alive. Misaligned memory is copied.
  static Tensor borrow(TensorType type, const void* data);
  /// Over aligned memory, which it keeps alive.
  static Tensor over(TensorType type, std::shared_ptr<std::byte> storage);
  static Tensor of_ints(const std::vector<int64_t>& values);

  explicit operator bool() const { return data_ != nullptr; }
  const TensorType& type() const { return type_; }
  DType dtype() const { return type_.dtype; }
  const Shape& shape() const { return type_.shape; }
  int64_t count() const { return element_count(type_.shape); }
  size_t byte_size() const { return type_.byte_size(); }

  template <class T = std::byte>
  T* data() const {
    return static_cast<T*>(data_);
  }

  /// Keeps its type, and so allocates nothing. The memory is aligned.
  void borrow_instead(void* data) {
    storage_.reset();
    data_ = data;
  }

  Tensor clone() const { return copy_of(type_, data_); }
  std::vector<int64_t> to_ints() const;
  /// The element at a row-major position.
  double number_at(int64_t position) const;
  std::string text_at(int64_t position) const;

 private:
  TensorType type_;
  std::shared_ptr<std::byte> storage_;  // null when borrowed
  void* data_ = nullptr;
};

struct NamedTensor {
  std::string name;
  Tensor tensor;
};

using NamedTensors = std::vector<NamedTensor>;

std::vector<std::string> names_of(const NamedTensors& tensors);

}  // namespace ongrad
