#include "base/tensor.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <mutex>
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

int64_t bytes_left() { return limit_of(Limit::kMemory) - bytes_in_use; }

struct Tensor::Deferred {
  Tensor compact;  // none once it has its own
  Expansion expansion;
  std::shared_ptr<const DeviceBytes> device_bytes;  // in place of those two
  Tensor own;
  std::atomic<void*> own_data = nullptr;
  std::mutex mutex;
};

Tensor Tensor::deferred(TensorType type, Tensor compact, Expansion expansion) {
  Tensor tensor;
  tensor.type_ = std::move(type);
  tensor.deferred_ = std::make_shared<Deferred>();
  tensor.deferred_->compact = std::move(compact);
  tensor.deferred_->expansion = std::move(expansion);
  return tensor;
}

Tensor Tensor::deferred(Tensor compact) {
  TensorType type = compact.type();
  return deferred(std::move(type), std::move(compact), {});
}

Tensor Tensor::on_device(TensorType type, std::shared_ptr<const DeviceBytes> bytes) {
  Tensor tensor = deferred(std::move(type), {}, {});
  tensor.deferred_->device_bytes = std::move(bytes);
  return tensor;
}

const DeviceBytes* Tensor::device_bytes() const { return deferred_ ? deferred_->device_bytes.get() : nullptr; }

void* Tensor::own_elements() const {
  Deferred& state = *deferred_;
  if (void* own = state.own_data) return own;
  const std::scoped_lock lock(state.mutex);
  if (state.compact) {
    state.own = state.expansion.whole                     ? state.expansion.whole(state.compact)
                : state.compact.storage_.use_count() == 1 ? state.compact
                                                          : state.compact.clone();
    state.compact = {};
    state.own_data = state.own.data();
  } else if (state.own_data == nullptr) {
    state.own = uninitialized(type_);
    state.device_bytes->download(state.own.data());
    state.own_data = state.own.data();
  }
  return state.own_data;
}

Tensor Tensor::compact() const {
  if (!deferred_) return {};
  const std::scoped_lock lock(deferred_->mutex);
  return deferred_->compact;
}

Tensor Tensor::readable() const {
  Tensor small = compact();
  if (!small) return *this;
  return deferred_->expansion.whole ? deferred_->expansion.whole(small) : std::move(small);
}

const std::byte* Tensor::data_to_read() const {
  if (deferred_ && deferred_->own_data == nullptr && !deferred_->expansion.whole) {
    const std::scoped_lock lock(deferred_->mutex);
    if (deferred_->compact) return deferred_->compact.data();
  }
  return data();
}

Tensor Tensor::clone() const {
  Tensor small = compact();
  return small ? deferred(type_, std::move(small), deferred_->expansion) : copy_of(type_, data());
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
  const Tensor all = readable();
  return visit_dtype(dtype(), [&]<class T>(T) { return std::vector<int64_t>(all.data<T>(), all.data<T>() + count()); });
}

double Tensor::number_at(int64_t position) const {
  if (deferred_ && deferred_->own_data == nullptr) {
    const std::scoped_lock lock(deferred_->mutex);
    if (const Tensor& small = deferred_->compact)
      return deferred_->expansion.element ? deferred_->expansion.element(small, position) : small.number_at(position);
  }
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
