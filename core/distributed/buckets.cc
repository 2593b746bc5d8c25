#include "distributed/buckets.h"

#include <algorithm>
#include <cstring>

#include "base/checksum.h"

namespace ongrad {
namespace {

/// Large enough to hide a network's latency, and small enough to be sent while it is still in the cache.
constexpr ptrdiff_t kBucketBytes = 4 << 20;

template <class T>
void pack(const Buckets::Part& part, const Tensor& total) {
  const T* first = part.own->data<T>();
  std::transform(first, first + total.count(), total.data<T>(),
                 [factor = static_cast<T>(part.factor)](T x) { return x * factor; });
}

}  // namespace

Buckets::Buckets(const std::vector<TensorType>& types) {
  const auto padded = [](const TensorType& type) -> size_t { return round_up(type.byte_size(), kAlignment); };
  size_t bytes = 0;
  for (const TensorType& type : types) bytes += padded(type);
  const std::shared_ptr<std::byte> memory = allocate(bytes);
  std::memset(memory.get(), 0, bytes);
  size_t offset = 0;
  for (const TensorType& type : types) {
    totals_.push_back(Tensor::over(type, {memory, memory.get() + offset}));
    offset += padded(type);
  }
}

void Buckets::sum(Meeting& meeting, std::span<const Part> parts) {
  for (size_t next = 0; next < parts.size();) {
    const Tensor& first = totals_[next];
    ptrdiff_t bytes = 0;
    for (;
         next < parts.size() && parts[next].is_wanted && totals_[next].dtype() == first.dtype() && bytes < kBucketBytes;
         ++next) {
      const Tensor& total = totals_[next];
      if (parts[next].own == nullptr) {
        std::memset(total.data(), 0, total.byte_size());
      } else {
        total.dtype() == DType::kFloat64 ? pack<double>(parts[next], total) : pack<float>(parts[next], total);
      }
      bytes = total.data() + total.byte_size() - first.data();
    }
    meeting.sum(first.data(), bytes / static_cast<int64_t>(size_of(first.dtype())), first.dtype());
    if (next < parts.size() && !parts[next].is_wanted) ++next;
  }
}

uint32_t sampled_checksum(const Tensor& tensor, uint32_t so_far) {
  constexpr int64_t kSamples = 8;
  const int64_t count = tensor.count();
  const size_t size = size_of(tensor.dtype());
  for (int64_t i = 0; i < count; i += count / kSamples | 1)
    so_far = crc32({tensor.data<char>() + i * size, size}, so_far);
  return so_far;
}

}  // namespace ongrad
