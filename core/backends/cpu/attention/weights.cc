#include "backends/cpu/attention/weights.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/random.h"

namespace ongrad {
namespace {

/// How many of a row's elements are left without the runs of sixteen at its end that are all hidden. It looks no
/// further back than `enough`.
template <class T>
int64_t without_hidden_end(const T* row, int64_t end, int64_t enough, T most_hidden) {
  const auto are_hidden = [&](int64_t first, int64_t count) {
    std::conditional_t<sizeof(T) == 1, uint8_t, uint32_t> seen = 0;
    for (const T x : std::span(row + first, count)) seen |= x <= most_hidden ? 0 : 1;
    return seen == 0;
  };
  if (end <= enough || !are_hidden(end / 16 * 16, end % 16)) return end;
  end = end / 16 * 16;
  while (end - 128 >= enough && are_hidden(end - 128, 128)) end -= 128;
  while (end > enough && are_hidden(end - 16, 16)) end -= 16;
  return end;
}

}  // namespace

AttentionWeights::AttentionWeights(const AttentionSettings& settings, const Layouts& inputs)
    : settings_(settings),
      queries_(inputs[0].shape.end()[-2]),
      keys_(inputs[1].shape.end()[-2]),
      length_(odd_lines(keys_)) {
  if (settings.has_mask) mask_ = {settings.mask_input(), inputs[settings.mask_input()]};
  if (!settings.hidden_score) return;
  visible_ = {settings.visible_input(), inputs[settings.visible_input()]};
  hidden_scores_.assign(keys_, static_cast<float>(*settings.hidden_score));
  zeros_.resize(keys_);
}

const float* AttentionWeights::mask_at(const KernelCall& call, int64_t head, int64_t query) const {
  return settings_.has_mask ? mask_.at(call, head, query) : nullptr;
}

const uint8_t* AttentionWeights::visible_at(const KernelCall& call, int64_t head, int64_t query) const {
  return settings_.hidden_score ? visible_.at<uint8_t>(call, head, query) : nullptr;
}

int64_t AttentionWeights::keys_seen(const KernelCall& call, int64_t head, int64_t first, int64_t queries) const {
  const bool hides_wholly = settings_.hidden_score && *settings_.hidden_score <= kUnseenScore;
  if (!hides_wholly && (!settings_.has_mask || settings_.hides_last)) return keys_;
  if (mask_.row_stride == 0 && visible_.row_stride == 0) queries = 1;
  int64_t most = 1;
  for (int64_t query = first + queries; query-- > first && most < keys_;) {
    const float* mask = mask_at(call, head, query);
    const uint8_t* visible = visible_at(call, head, query);
    int64_t end = keys_;
    if (hides_wholly) end = without_hidden_end(visible, end, most, uint8_t{0});
    if (mask != nullptr) end = without_hidden_end(mask, end, most, kUnseenScore);
    bool sees_one = false;
    for (int64_t key = end; key-- > 0 && !sees_one;)
      sees_one = (mask == nullptr || mask[key] > kLeastSeenScore) && (visible == nullptr || visible[key] != 0);
    most = std::max(most, sees_one ? end : keys_);
  }
  return most;
}

void AttentionWeights::cap(const QueryBlock& block, float* scores, float* cap_slopes) const {
  if (!settings_.cap) return;
  const auto cap = static_cast<float>(*settings_.cap);
  for (int64_t i = 0; i < block.queries; ++i) {
    float* row = scores + i * length_;
    tanh_(row, row, nullptr, nullptr, block.keys);
    if (cap_slopes != nullptr)
      std::transform(row, row + block.keys, cap_slopes + i * length_, [=](float t) { return cap * (1 - t * t); });
    std::transform(row, row + block.keys, row, [=](float t) { return cap * t; });
  }
}

void AttentionWeights::weigh(const KernelCall& call, const QueryBlock& block, float* scores) const {
  const float* mask = mask_at(call, block.head, block.first);
  const uint8_t* visible = visible_at(call, block.head, block.first);
  for (int64_t i = 0; i < block.queries; ++i) {
    float* row = scores + i * length_;
    const auto hide = [&] { select_(row, visible + i * visible_.row_stride, row, hidden_scores_.data(), block.keys); };
    if (visible != nullptr && !settings_.hides_last) hide();
    if (mask != nullptr) add_(row, row, mask + i * mask_.row_stride, nullptr, block.keys);
    if (visible != nullptr && settings_.hides_last) hide();
  }
  for (float* row = scores; row != scores + block.queries * length_; row += length_) {
    softmax_(std::array<void*, 2>{row, row}.data(), 0, 1, block.keys, 0);
    if (settings_.zeroes_nan && std::isnan(*row)) std::fill_n(row, block.keys, 0.0F);
  }
}

void AttentionWeights::find_factors(const KernelCall& call, const QueryBlock& block, int64_t row,
                                    float* factors) const {
  const auto [ratio, factor, stream] = *settings_.dropout;
  noise_.dropout(random_bits(*call.operand<uint64_t>(settings_.dropout_input()), stream),
                 (block.head * queries_ + block.first + row) * keys_, block.keys, static_cast<float>(ratio),
                 static_cast<float>(factor), factors);
}

void AttentionWeights::drop_out(const KernelCall& call, const QueryBlock& block, float* weights, float* room) const {
  for (int64_t i = 0; settings_.dropout && i < block.queries; ++i, weights += length_) {
    find_factors(call, block, i, room);
    multiply_(weights, weights, room, nullptr, block.keys);
  }
}

void AttentionWeights::differentiate(const KernelCall& call, const QueryBlock& block, float* weights, float* slopes,
                                     const float* cap_slopes, float* room) const {
  const uint8_t* visible = visible_at(call, block.head, block.first);
  for (int64_t i = 0; i < block.queries; ++i, weights += length_, slopes += length_) {
    if (settings_.dropout) {
      find_factors(call, block, i, room);
      multiply_(slopes, slopes, room, nullptr, block.keys);
    }
    softmax_gradient_(std::array<void*, 3>{weights, slopes, slopes}.data(), 0, 1, block.keys, 0);
    if (visible != nullptr) select_(slopes, visible + i * visible_.row_stride, slopes, zeros_.data(), block.keys);
    if (settings_.cap) multiply_(slopes, slopes, cap_slopes + i * length_, nullptr, block.keys);
    if (settings_.dropout) multiply_(weights, weights, room, nullptr, block.keys);
  }
}

}  // namespace ongrad
