#include "base/tensor.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <new>

#if defined(__linux__)
#include <sys/mman.h>
#endif

#include "base/error.h"
#include "base/limits.h"
#include "base/saturation.h"
#include "base/strings.h"

namespace ongrad {
namespace {

std::atomic<int64_t> bytes_in_use = 0;

}  // namespace

std::shared_ptr<std::byte> allocate(size_t bytes) {
  // Kernels stride through large arrays, and with small pages each stride misses the TLB.
  constexpr size_t kHugePage = size_t{1} << 21;
  const std::align_val_t alignment{bytes >= kHugePage ? kHugePage : kAlignment};
  // The system would promise more than it has, and end the process when that is touched.
  const auto size = static_cast<int64_t>(std::min<size_t>(bytes, INT64_MAX / 4));
  require_within(Limit::kMemory, bytes_in_use + size, "the bytes of all tensors and arenas");
  void* memory = ::operator new(bytes, alignment, std::nothrow);
  if (memory == nullptr) fail(ErrorCode::kOutOfMemory, "out of memory: could not allocate ", bytes, " bytes");
  bytes_in_use += size;
#if defined(__linux__)
  if (bytes >= kHugePage) madvise(memory, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
#endif
  return {static_cast<std::byte*>(memory), [alignment, size](std::byte* held) {
            bytes_in_use -= size;
            ::operator delete(held, alignment);
          }};
}

Tensor Tensor::uninitialized(TensorType type) {
  require(is_known(type.shape), "shape ", type.shape, " has a negative dimension");
  const size_t bytes = type.byte_size();
  return over(std::move(type), allocate(bytes));
}

Tensor Tensor::over(TensorType type, std::shared_ptr<std::byte> storage) {
  Tensor tensor;
  tensor.storage_ = std::move(storage);
  tensor.data_ = tensor.storage_.get();
  tensor.type_ = std::move(type);
  return tensor;
}

Tensor Tensor::filled(TensorType type, double value) {
  Tensor tensor = uninitialized(std::move(type));
  visit_dtype(tensor.dtype(), [&]<class T>(T) { std::fill_n(tensor.data<T>(), tensor.count(), saturated<T>(value)); });
  return tensor;
}

Tensor Tensor::copy_of(TensorType type, const void* data) {
  Tensor tensor = uninitialized(std::move(type));
  std::copy_n(static_cast<const std::byte*>(data), tensor.byte_size(), tensor.data());
  return tensor.dtype() == DType::kString ? tensor_of_strings(tensor.shape(), strings_of(tensor)) : tensor;
}

Tensor Tensor::borrow(TensorType type, const void* data) {
  if (data == nullptr || reinterpret_cast<uintptr_t>(data) % size_of(type.dtype) != 0) {
    return copy_of(std::move(type), data);
  }
  Tensor tensor;
  tensor.type_ = std::move(type);
  tensor.data_ = const_cast<void*>(data);
  return tensor;
}

Tensor Tensor::of_ints(const std::vector<int64_t>& values) {
  return copy_of({DType::kInt64, {std::ssize(values)}}, values.data());
}

std::vector<int64_t> Tensor::to_ints() const {
  require(!is_float(dtype()), "expected integers, but got ", dtype());
  return visit_dtype(dtype(), [&]<class T>(T) { return std::vector<int64_t>(data<T>(), data<T>() + count()); });
}

double Tensor::number_at(int64_t position) const {
  return visit_dtype(dtype(), [&]<class T>(T) { return static_cast<double>(data<T>()[position]); });
}

std::string Tensor::text_at(int64_t position) const {
  if (dtype() == DType::kString) return in_quotes(*data<const std::string*>()[position]);
  return visit_dtype(dtype(), [&]<class T>(T) { return text_of(data<T>()[position]); });
}

std::vector<std::string> names_of(const NamedTensors& tensors) {
  std::vector<std::string> names;
  for (const NamedTensor& entry : tensors) names.push_back(entry.name);
  return names;
}

}  // namespace ongrad
