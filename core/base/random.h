// Counter-based random numbers: a key and a position decide each one, so threads and order do not matter.
#pragma once

#include <cstdint>

namespace ongrad {

/// SplitMix64's output at `position` of the stream `key`. A result also serves as the key of a substream.
constexpr uint64_t random_bits(uint64_t key, uint64_t position) {
  uint64_t bits = key + (position + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

/// The key for a user's seed and a count of steps or epochs.
constexpr uint64_t random_key(uint64_t seed, uint64_t counter) { return random_bits(random_bits(seed, 0), counter); }

/// In [0, 1).
constexpr float random_uniform(uint64_t key, uint64_t position) {
  return static_cast<float>(static_cast<int32_t>(random_bits(key, position) >> 40)) * 0x1p-24F;
}

}  // namespace ongrad
