// Checking and decoding UTF-8 text.
#pragma once

#include <string>
#include <string_view>

namespace ongrad {

bool is_utf8(std::string_view text);

/// With U+FFFD in place of any bytes that are not UTF-8.
std::string as_utf8(std::string_view text);

/// With U+FFFD in place of any bytes that are not UTF-8.
std::u32string code_points_of(std::string_view text);
std::string utf8_of(std::u32string_view code_points);

}  // namespace ongrad
