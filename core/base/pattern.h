// Regular expressions in RE2's syntax, which ONNX's operators on text are defined by. std::regex has another syntax,
// takes exponential time on some patterns, and overflows the stack on long words. This runs all paths side by side.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

namespace ongrad {

class Pattern {
 public:
  /// Refuses Unicode's classes, such as \p{L}, and flags other than (?i) and (?s).
  explicit Pattern(std::string_view expression);

  struct Match {
    size_t begin, end;
  };

  /// The longest of the matches that begin earliest, at `from` or later.
  std::optional<Match> search(std::u32string_view text, size_t from) const;

 private:
  struct Automaton;
  class Parser;

  std::shared_ptr<const Automaton> automaton_;
};

}  // namespace ongrad
