#include "backends/cpu/elementwise/angles.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace ongrad {

/// Payne and Hanek's method: of the angle times 1 / (2 pi), only the bits after the point matter.
long double reduced_angle(double angle) {
  // The bits of 1 / (2 pi), from 64 before the point.
  static constexpr std::array<uint64_t, 20> kTurnsPerRadian{0,
                                                            0x28be60db9391054a,
                                                            0x7f09d5f47d4d3770,
                                                            0x36d8a5664f10e410,
                                                            0x7f9458eaf7aef158,
                                                            0x6dc91b8e909374b8,
                                                            0x01924bba82746487,
                                                            0x3f877ac72c4a69cf,
                                                            0xba208d7d4baed121,
                                                            0x3a671c09ad17df90,
                                                            0x4e64758e60d4ce7d,
                                                            0x272117e2ef7e4a0e,
                                                            0xc7fe25fff7816603,
                                                            0xfbcbc462d6829b47,
                                                            0xdb4d9fb3c9f2c26d,
                                                            0xd3d18fd9a797fa8b,
                                                            0x5d49eeb1faf97c5e,
                                                            0xcf41ce7de294a4ba,
                                                            0x9afed7ec47e35742,
                                                            0x1580cc11bf1edaea};
  if (!std::isfinite(angle) || std::abs(angle) < 1024) return angle;
  int exponent = 0;
  const auto digits = static_cast<uint64_t>(std::ldexp(std::frexp(std::abs(angle), &exponent), 53));
  const int first_bit = exponent - 53 + 64;
  const auto bits_from = [&](int word) {
    const __uint128_t pair = __uint128_t{kTurnsPerRadian[word]} << 64 | kTurnsPerRadian[word + 1];
    return static_cast<uint64_t>(pair >> (64 - first_bit % 64));
  };
  const __uint128_t turns = (__uint128_t{bits_from(first_bit / 64)} << 64 | bits_from(first_bit / 64 + 1)) * digits;
  const long double reduced = static_cast<int64_t>(turns >> 64) * 0x1p-63L * std::numbers::pi_v<long double>;
  return angle < 0 ? -reduced : reduced;
}

}  // namespace ongrad
