// Choosing things by name, or by a pattern in which * stands for any text and ? for any one byte.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ongrad {

bool matches_pattern(std::string_view name, std::string_view pattern);

/// Fails with "no <kind> matches <pattern>", and the names that come nearest.
[[noreturn]] void refuse_pattern(std::string_view kind, std::string_view pattern, std::vector<std::string> names);

}  // namespace ongrad
