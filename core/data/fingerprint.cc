#include "data/fingerprint.h"

#include <algorithm>

#include "base/checksum.h"
#include "base/random.h"
#include "base/text.h"

namespace ongrad {
namespace {

/// A string tensor holds addresses, which differ from process to process.
uint32_t checksum_of_elements(const Tensor& tensor, int64_t first, int64_t count, uint32_t so_far) {
  const size_t size = size_of(tensor.dtype());
  if (tensor.dtype() != DType::kString) return crc32({tensor.data<char>() + first * size, count * size}, so_far);
  for (int64_t i = first; i < first + count; ++i) so_far = crc32(tensor.text_at(i), so_far);
  return so_far;
}

uint64_t fingerprint_of_tensor(const Tensor& tensor) {
  constexpr int64_t kPieces = 1024;
  const int64_t count = tensor.count();
  const auto piece = static_cast<int64_t>(1024 / size_of(tensor.dtype()));
  const int64_t stride = std::max(piece, ceil_div(count, kPieces));
  uint32_t sum = crc32(text_of(tensor.type()));
  for (int64_t first = 0; first < count; first += stride)
    sum = checksum_of_elements(tensor, first, std::min(piece, count - first), sum);
  return sum;
}

/// Calls `visit(tensor, role)`. The inputs have one role, so that neither their order nor their names matter.
void visit_tensors(const Batch& batch, const auto& visit) {
  for (const NamedTensor& input : batch.inputs) visit(input.tensor, 0);
  for (const NamedTensor& input : batch.target_inputs) visit(input.tensor, 1);
  if (batch.target) visit(batch.target, 2);
  if (batch.sample_weights) visit(batch.sample_weights, 3);
}

}  // namespace

uint64_t fingerprint_of(const Batch& data) {
  uint64_t sum = 0;
  visit_tensors(data, [&](const Tensor& tensor, int role) { sum += random_bits(fingerprint_of_tensor(tensor), role); });
  return sum | 1;
}

uint64_t fingerprint_of_rows(const Batch& batch) {
  constexpr int64_t kMostSampled = 16;
  uint64_t sum = 0;
  visit_tensors(batch, [&](const Tensor& tensor, int role) {
    const int64_t rows = tensor.shape().empty() ? 1 : tensor.shape()[0];
    const int64_t width = rows > 0 ? tensor.count() / rows : 0;
    for (int64_t row = 0; row < rows && width > 0; ++row) {
      uint32_t of_row = 0;
      for (int64_t i = 0; i < width; i += width / kMostSampled | 1)
        of_row = checksum_of_elements(tensor, row * width + i, 1, of_row);
      sum += random_bits(of_row, role);
    }
  });
  return sum;
}

}  // namespace ongrad
