// An array in the host's memory, which is how values enter and leave the core.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/device_bytes.h"
#include "base/shape.h"

namespace ongrad {

/// A cache line, and the widest vector.
inline constexpr size_t kAlignment = 64;

/// Aligned memory that is not initialized.
std::shared_ptr<std::byte> allocate(size_t bytes);
/// How much more `allocate` would give before the limit on memory.
int64_t bytes_left();

/// A row-major array. Copies share the elements; `clone` does not.
class Tensor {
 public:
  /// How to get a tensor's elements from a smaller form of them.
  struct Expansion {
    std::function<Tensor(const Tensor& compact)> whole;
    std::function<double(const Tensor& compact, int64_t position)> element;
  };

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
  /// A tensor that has no elements of its own until `data` is first called. Till then they follow from `compact`, which
  /// never changes, and which clones share. So frozen weights are held once, and as small as their file has them.
  static Tensor deferred(TensorType type, Tensor compact, Expansion expansion);
  /// The same, for elements that need no expanding.
  static Tensor deferred(Tensor compact);
  /// Its elements come to the host when `data` is first called.
  static Tensor on_device(TensorType type, std::shared_ptr<const DeviceBytes> bytes);

  explicit operator bool() const { return data_ != nullptr || deferred_; }
  const TensorType& type() const { return type_; }
  DType dtype() const { return type_.dtype; }
  const Shape& shape() const { return type_.shape; }
  int64_t count() const { return element_count(type_.shape); }
  size_t byte_size() const { return type_.byte_size(); }

  template <class T = std::byte>
  T* data() const {
    return static_cast<T*>(deferred_ ? own_elements() : data_);
  }

  /// Null unless it was made on a device.
  const DeviceBytes* device_bytes() const;
  /// None unless it is still deferred.
  Tensor compact() const;
  /// The same elements, which the caller must not change. It stays deferred.
  Tensor readable() const;
  /// Ends the deferral only if the elements need expanding. A later call of `data` may move them.
  const std::byte* data_to_read() const;

  /// Keeps its type, and so allocates nothing. The memory is aligned.
  void borrow_instead(void* data) {
    storage_.reset();
    deferred_.reset();
    data_ = data;
  }

  Tensor clone() const;
  std::vector<int64_t> to_ints() const;
  /// The element at a row-major position.
  double number_at(int64_t position) const;
  std::string text_at(int64_t position) const;

 private:
  struct Deferred;

  void* own_elements() const;

  TensorType type_;
  std::shared_ptr<std::byte> storage_;  // null when borrowed
  void* data_ = nullptr;
  std::shared_ptr<Deferred> deferred_;  // in place of those two
};

struct NamedTensor {
  std::string name;
  Tensor tensor;
};

using NamedTensors = std::vector<NamedTensor>;

std::vector<std::string> names_of(const NamedTensors& tensors);

}  // namespace ongrad
