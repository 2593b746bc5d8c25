#include "base/checksum.h"

#include <array>
#include <cstring>

namespace ongrad {
namespace {

/// Table k has the remainder of each byte when k zero bytes follow it, so that eight can be taken at once.
constexpr auto kRemainders = [] {
  std::array<std::array<uint32_t, 256>, 8> tables{};
  for (uint32_t byte = 0; byte < 256; ++byte) {
    uint32_t remainder = byte;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) remainder = (remainder >> 1) ^ ((remainder & 1) * 0xedb88320);
      table[byte] = remainder;
    }
  }
  return tables;
}();

}  // namespace

uint32_t crc32(std::string_view bytes, uint32_t so_far) {
  uint32_t remainder = ~so_far;
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
    uint64_t word = 0;
    std::memcpy(&word, bytes.data(), sizeof word);
    word ^= remainder;
    remainder = 0;
    for (int i = 0; i < 8; ++i) remainder ^= kRemainders[7 - i][(word >> (8 * i)) & 0xff];
  }
  for (const char byte : bytes) remainder = (remainder >> 8) ^ kRemainders[0][(remainder ^ byte) & 0xff];
  return ~remainder;
}

}  // namespace ongrad
