// Choosing things by name, or by a pattern in which * stands for any text and ? for any one byte.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ongrad {

bool matches_pattern(std::string_view name, std::string_view pattern);
/// A plain word also matches a part of a name between dots or slashes, as "query" does.
bool matches_name_or_part(std::string name, std::string pattern);

/// Fails with "no <kind> matches <pattern>", and the names that come nearest.
[[noreturn]] void refuse_pattern(std::string_view kind, std::string_view pattern, std::vector<std::string> names);

}  // namespace ongrad
