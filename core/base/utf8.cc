#include "base/utf8.h"

namespace ongrad {
namespace {

struct Utf8Sequence {
  size_t length;  // If it is not valid: that of its longest valid start, and at least 1.
  bool is_valid;
};

/// By table 3-7 of the Unicode Standard, which rules out overlong forms, surrogates and anything past U+10FFFF.
Utf8Sequence first_sequence(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0xc2 || lead > 0xf4) return {1, lead < 0x80};
  const size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  int least = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
  int most = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
  for (size_t i = 1; i < length; ++i, least = 0x80, most = 0xbf) {
    const int byte = i < text.size() ? static_cast<unsigned char>(text[i]) : 0;
    if (byte < least || byte > most) return {i, false};
  }
  return {length, true};
}

}  // namespace

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const auto [length, is_valid] = first_sequence(text);
    if (!is_valid) return false;
    text.remove_prefix(length);
  }
  return true;
}

std::string as_utf8(std::string_view text) {
  std::string valid;
  while (!text.empty()) {
    const auto [length, is_valid] = first_sequence(text);
    valid += is_valid ? text.substr(0, length) : "\xef\xbf\xbd";
    text.remove_prefix(length);
  }
  return valid;
}

std::u32string code_points_of(std::string_view text) {
  std::u32string points;
  while (!text.empty()) {
    const auto [length, is_valid] = first_sequence(text);
    char32_t point = static_cast<unsigned char>(text[0]) & (length == 1 ? 0x7fU : 0x7fU >> length);
    for (size_t i = 1; i < length; ++i) point = point << 6 | (static_cast<unsigned char>(text[i]) & 0x3fU);
    points += is_valid ? point : U'\ufffd';
    text.remove_prefix(length);
  }
  return points;
}

std::string utf8_of(std::u32string_view code_points) {
  std::string text;
  for (const char32_t point : code_points) {
    int following = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    text += static_cast<char>(following == 0 ? point : 0xff80U >> following | point >> (6 * following));
    while (following-- > 0) text += static_cast<char>(0x80U | (point >> (6 * following) & 0x3fU));
  }
  return text;
}

}  // namespace ongrad
