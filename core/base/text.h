// Joins the parts of a message without pulling iostreams into every file.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ongrad {

inline void append_text(std::string& text, std::string_view part) { text += part; }
void append_text(std::string& text, float number);
void append_text(std::string& text, double number);
/// A list such as a shape or axes: "[2, 3]".
void append_text(std::string& text, const std::vector<int64_t>& numbers);

template <std::integral Integer>
void append_text(std::string& text, Integer number) {
  text += std::to_string(number);
}

/// A name from a user or a file, in quotes.
std::string in_quotes(std::string_view name);

/// "'a', 'b' and 3 more"
std::string quoted_list(const std::vector<std::string>& names);

/// The parts between the first `most_cuts` separators. There is always at least one.
std::vector<std::string> split(std::string_view text, std::string_view separator, int64_t most_cuts = INT64_MAX);

/// Other types join in by declaring their own append_text in this namespace.
template <class... Parts>
std::string text_of(const Parts&... parts) {
  std::string text;
  (append_text(text, parts), ...);
  return text;
}

}  // namespace ongrad
