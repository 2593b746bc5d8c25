#include "onnx/half_rounding.h"

#include <bit>
#include <cmath>
#include <span>

#include "base/random.h"
#include "primitives/checks.h"

namespace ongrad::onnx {

std::vector<float> sample_of(const Tensor& value) {
  constexpr int64_t kMostSampled = 256;
  std::vector<float> sample;
  const int64_t count = value.count();
  for (int64_t i = 0; i < count; i += count / kMostSampled | 1)
    sample.push_back(static_cast<float>(value.number_at(i)));
  return sample;
}

bool needs_stochastic_rounding(const TensorDraft& tensor) {
  constexpr double kLeastKept = 0.95;
  const std::vector<float>& before = tensor.loaded_sample;
  if (before.empty() || !is_half(tensor.dtype) || tensor.value.dtype() != DType::kFloat32) return false;
  const std::vector<float> now = sample_of(tensor.value);
  if (now == before || now.size() != before.size()) return false;
  const Tensor nearest = converted(
      converted(Tensor::borrow({DType::kFloat32, {std::ssize(now)}}, now.data()), tensor.dtype), DType::kFloat32);
  double moved = 0;
  double kept = 0;  // the projection of the rounded update onto the exact one
  for (size_t i = 0; i < now.size(); ++i) {
    const double update = now[i] - before[i];
    moved += update * update;
    kept += update * (nearest.data<float>()[i] - before[i]);
  }
  return kept < kLeastKept * moved;
}

Tensor rounded_stochastically(const Tensor& value, DType half) {
  constexpr float kLargestFloat16 = 65504;
  const uint32_t dropped_bits = half == DType::kFloat16 ? 0x1fff : 0xffff;
  Tensor rounded = value.clone();
  for (float& x : std::span(rounded.data<float>(), rounded.count())) {
    if (!(std::abs(x) < kLargestFloat16)) continue;
    const auto bits = std::bit_cast<uint32_t>(x);
    x = std::bit_cast<float>((bits + (static_cast<uint32_t>(random_bits(bits, 0)) & dropped_bits)) & ~dropped_bits);
  }
  return rounded;
}

}  // namespace ongrad::onnx
