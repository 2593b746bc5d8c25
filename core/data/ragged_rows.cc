#include "data/ragged_rows.h"

#include <algorithm>

#include "base/checksum.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/random.h"
#include "base/saturation.h"

namespace ongrad {

RaggedRows::RaggedRows(const std::vector<int64_t>& lengths) {
  require(!lengths.empty(), "lengths is an empty list");
  for (const int64_t length : lengths) {
    require(length > 0 && length <= kMaxElements - steps(), "row ", count(), " has the length ", length,
            "; expected at least 1");
    starts_.push_back(steps() + length);
  }
}

uint64_t RaggedRows::fingerprint() const {
  return crc32({reinterpret_cast<const char*>(starts_.data()), starts_.size() * sizeof(int64_t)});
}

void RaggedRows::shape(TensorType type, std::span<const int64_t> rows, Tensor& batch) const {
  type.shape[0] = 1;
  for (const int64_t row : rows) type.shape[0] = std::max(type.shape[0], length(row));
  type.shape.insert(type.shape.begin(), std::ssize(rows));
  if (!batch || batch.type() != type) batch = Tensor::uninitialized(std::move(type));
}

void RaggedRows::pad(const Tensor& source, std::span<const int64_t> rows, double filler, Tensor& batch) const {
  shape(source.type(), rows, batch);
  const int64_t width = source.count() / steps();
  visit_dtype(is_half(source.dtype()) ? DType::kUInt16 : source.dtype(), [&]<class T>(T) {
    T* to = batch.data<T>();
    for (const int64_t row : rows) {
      to = std::copy_n(source.data<T>() + starts_[row] * width, length(row) * width, to);
      to = std::fill_n(to, (batch.shape()[1] - length(row)) * width, saturated<T>(filler));
    }
  });
}

void RaggedRows::mask(std::span<const int64_t> rows, Tensor& batch) const {
  shape({DType::kInt64, {steps()}}, rows, batch);
  auto* to = batch.data<int64_t>();
  for (const int64_t row : rows) to = std::fill_n(std::fill_n(to, length(row), 1), batch.shape()[1] - length(row), 0);
}

void RaggedRows::group(std::vector<int64_t>& order, int64_t batch_size, std::optional<uint64_t> key) const {
  constexpr int64_t kBatchesSortedTogether = 50;
  const int64_t run = key ? kBatchesSortedTogether * batch_size : count();
  for (int64_t first = 0; first < count(); first += run) {
    std::ranges::stable_sort(order.begin() + first, order.begin() + std::min(first + run, count()), std::greater(),
                             [&](int64_t row) { return length(row); });
  }
  const auto batch = [&](uint64_t index) { return order.begin() + static_cast<int64_t>(index) * batch_size; };
  for (int64_t i = count() / batch_size - 1; key && i > 0; --i) {
    const uint64_t other = random_bits(~*key, i) % (i + 1);
    if (std::cmp_not_equal(other, i)) std::swap_ranges(batch(i), batch(i + 1), batch(other));
  }
}

}  // namespace ongrad
