#include "base/text.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace ongrad {

namespace {

template <class Float>
void append_shortest(std::string& text, Float number) {
  std::array<char, 32> digits{};
  text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

}  // namespace

void append_text(std::string& text, float number) { append_shortest(text, number); }
void append_text(std::string& text, double number) { append_shortest(text, number); }

void append_text(std::string& text, const std::vector<int64_t>& numbers) {
  text += '[';
  for (size_t i = 0; i < numbers.size(); ++i) text += text_of(i == 0 ? "" : ", ", numbers[i]);
  text += ']';
}

std::string in_quotes(std::string_view name) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string text = "'";
  for (size_t i = 0; i < name.size(); ++i) {
    const bool is_upper_control = name[i] == '\xc2' && i + 1 < name.size() && (name[i + 1] & 0xe0) == 0x80;
    const auto code = static_cast<unsigned char>(name[is_upper_control ? ++i : i]);
    // A terminal would act on these, and NUL would end the message.
    if (code < 0x20 || code == 0x7f || is_upper_control) {
      text += {'\\', 'x', kHex[code >> 4], kHex[code & 15]};
    } else {
      text += name[i];
    }
  }
  return text + "'";
}

std::string quoted_list(const std::vector<std::string>& names) {
  constexpr size_t kMostShown = 12;
  if (names.empty()) return "none";
  const size_t shown = std::min(names.size(), kMostShown);
  std::string text;
  for (size_t i = 0; i < shown; ++i) text += text_of(i == 0 ? "" : ", ", in_quotes(names[i]));
  return shown == names.size() ? text : text_of(text, " and ", names.size() - shown, " more");
}

std::vector<std::string> split(std::string_view text, std::string_view separator, int64_t most_cuts) {
  std::vector<std::string> parts;
  for (size_t at = text.find(separator); at != std::string_view::npos && most_cuts-- > 0; at = text.find(separator)) {
    parts.emplace_back(text.substr(0, at));
    text.remove_prefix(at + separator.size());
  }
  parts.emplace_back(text);
  return parts;
}

}  // namespace ongrad
