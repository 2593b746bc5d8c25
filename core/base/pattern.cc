#include "base/pattern.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/system.h"
#include "base/utf8.h"

namespace ongrad {
namespace {

constexpr int64_t kMostRepeats = 1000;  // RE2's limit
constexpr size_t kMostPatternStates = 20000;
constexpr int kMostGroupDepth = 100;
constexpr char32_t kLastCodePoint = 0x10ffff;

/// Pairs of a first and a last code point.
using Ranges = std::u32string;

constexpr std::u32string_view kWordRanges = U"09AZ__az";

bool holds(std::u32string_view ranges, char32_t point) {
  for (size_t i = 0; i < ranges.size(); i += 2) {
    if (ranges[i] <= point && point <= ranges[i + 1]) return true;
  }
  return false;
}

/// Of ranges that are in order.
Ranges complement_of(std::u32string_view ranges) {
  Ranges others(1, 0);
  for (size_t i = 0; i < ranges.size(); i += 2) others += {ranges[i] - 1, ranges[i + 1] + 1};
  return others + kLastCodePoint;
}

}  // namespace

/// Its targets count from itself, so that a run of states can be copied.
struct PatternState {
  enum class Kind { kLetter, kFork, kStart, kEnd, kBoundary, kNoBoundary };

  Kind kind;
  int64_t next = 1, other = 1;
  Ranges ranges = {};
  bool is_negated = false, ignores_case = false;

  bool takes(char32_t point) const {
    const auto holds_as = [&](bool is_upper) { return holds(ranges, system::with_case(point, is_upper)); };
    return is_negated != (holds(ranges, point) || (ignores_case && (holds_as(true) || holds_as(false))));
  }

  /// For a state that takes no letter.
  bool passes(std::u32string_view text, size_t at) const {
    if (kind == Kind::kFork) return true;
    if (kind == Kind::kStart || kind == Kind::kEnd) return at == (kind == Kind::kStart ? 0 : text.size());
    const bool follows_word = at > 0 && holds(kWordRanges, text[at - 1]);
    return (follows_word != (at < text.size() && holds(kWordRanges, text[at]))) == (kind == Kind::kBoundary);
  }
};

using PatternStates = std::vector<PatternState>;

/// Thompson's construction. The state past the last one accepts.
struct Pattern::Automaton {
  PatternStates states;
};

class Pattern::Parser {
 public:
  explicit Parser(std::string_view expression) : expression_(expression), points_(code_points_of(expression)) {}

  PatternStates whole() {
    PatternStates states = alternatives(0);
    expect(rest_.empty(), "it has a ) with no (");
    return states;
  }

 private:
  using Kind = PatternState::Kind;

  void expect(bool condition, std::string_view otherwise) const {
    if (!condition)
      fail(ErrorCode::kUnsupported, "the pattern ", in_quotes(expression_), " is not supported: ", otherwise);
  }

  bool skip(std::u32string_view start) {
    const bool is_there = rest_.starts_with(start);
    if (is_there) rest_.remove_prefix(start.size());
    return is_there;
  }

  char32_t take() {
    expect(!rest_.empty(), "it ends early");
    return std::exchange(rest_, rest_.substr(1))[0];
  }

  void append(PatternStates& states, const PatternStates& more) const {
    expect(states.size() + more.size() <= kMostPatternStates, "it is too large");
    states.insert(states.end(), more.begin(), more.end());
  }

  static PatternStates fork(int64_t next, int64_t other) { return {{Kind::kFork, next, other}}; }

  PatternStates alternatives(int depth) {
    expect(depth < kMostGroupDepth, "its groups nest too deeply");
    PatternStates states;
    std::vector<int64_t> exits;
    PatternStates choice = sequence(depth);
    for (; skip(U"|"); choice = sequence(depth)) {
      append(states, fork(1, std::ssize(choice) + 2));
      append(states, choice);
      exits.push_back(std::ssize(states));
      append(states, fork(0, 0));
    }
    append(states, choice);
    for (const int64_t exit : exits) states[exit].next = states[exit].other = std::ssize(states) - exit;
    return states;
  }

  PatternStates sequence(int depth) {
    PatternStates states;
    while (!rest_.empty() && rest_[0] != '|' && rest_[0] != ')') append(states, repeated(atom(depth)));
    return states;
  }

  /// -1 if there are no digits.
  int64_t number() {
    int64_t value = -1;
    while (!rest_.empty() && holds(U"09", rest_[0]))
      value = std::min(std::max<int64_t>(value, 0) * 10 + take() - '0', kMostRepeats + 1);
    return value;
  }

  /// The least and the most repeats, where -1 is no limit. Nothing unless a quantifier follows.
  std::optional<std::pair<int64_t, int64_t>> quantifier() {
    if (skip(U"*")) return {{0, -1}};
    if (skip(U"+")) return {{1, -1}};
    if (skip(U"?")) return {{0, 1}};
    const std::u32string_view before = rest_;
    const int64_t least = skip(U"{") ? number() : -1;
    const int64_t most = least >= 0 && skip(U",") ? number() : least;
    if (least >= 0 && skip(U"}")) return {{least, most}};
    rest_ = before;  // Such a brace stands for itself.
    return std::nullopt;
  }

  PatternStates repeated(const PatternStates& once) {
    const auto bounds = quantifier();
    if (!bounds) return once;
    skip(U"?");  // The longest match is the same for a lazy quantifier.
    const auto [least, most] = *bounds;
    expect(std::max(least, most) <= kMostRepeats && (most < 0 || most >= least), "it has a wrong count of repeats");
    const int64_t size = std::ssize(once);
    PatternStates states;
    for (int64_t i = 0; i < (most < 0 ? least + 1 : most); ++i) {
      if (i >= least) append(states, fork(1, most < 0 ? size + 2 : size + 1));
      append(states, once);
    }
    if (most < 0) append(states, fork(-size - 1, 1));
    return states;
  }

  PatternStates letter(Ranges ranges, bool is_negated = false) const {
    return {{Kind::kLetter, 1, 1, std::move(ranges), is_negated, flags_.ignores_case}};
  }

  PatternStates group(int depth) {
    const Flags outer = flags_;
    if (skip(U"?P<") || (!rest_.starts_with(U"?<=") && !rest_.starts_with(U"?<!") && skip(U"?<"))) {
      while (take() != '>') continue;
    } else if (skip(U"?")) {
      for (char32_t flag = take(); flag != ':'; flag = take()) {
        if (flag == ')') return {};  // The flags hold for the rest of the group around it.
        expect(flag == 'i' || flag == 's', "of the groups that start with (?, only (?:, (?i and (?s are");
        (flag == 'i' ? flags_.ignores_case : flags_.dot_takes_newline) = true;
      }
    }
    PatternStates states = alternatives(depth + 1);
    expect(skip(U")"), "it has a ( with no )");
    flags_ = outer;
    return states;
  }

  /// What follows a backslash.
  Ranges escaped() {
    static const std::map<char32_t, std::u32string_view> kClasses{
        {'d', U"09"}, {'s', U"\t\n\f\r  "}, {'w', kWordRanges}};
    const char32_t name = take();
    if (const auto found = kClasses.find(name | 0x20); found != kClasses.end())
      return found->first == name ? Ranges(found->second) : complement_of(found->second);
    if (const size_t control = std::u32string_view(U"atnvfr").find(name); control != std::u32string_view::npos)
      return Ranges(2, U"\a\t\n\v\f\r"[control]);
    if (name == 'x') return Ranges(2, hexadecimal());
    expect(!holds(U"09AZaz", name), text_of("it has \\", utf8_of({&name, 1})));
    return Ranges(2, name);
  }

  char32_t hexadecimal() {
    const bool has_braces = skip(U"{");
    char32_t point = 0;
    for (int count = 0; has_braces ? !skip(U"}") : count < 2; ++count) {
      const size_t digit = std::u32string_view(U"0123456789abcdef").find(take() | 0x20);
      expect(digit < 16 && point <= kLastCodePoint, "it has a wrong \\x");
      point = point * 16 + static_cast<char32_t>(digit);
    }
    return point;
  }

  Ranges class_member() {
    static const std::map<std::u32string_view, std::u32string_view> kNamed{
        {U"[:alnum:]", U"09AZaz"}, {U"[:alpha:]", U"AZaz"},     {U"[:digit:]", U"09"},
        {U"[:lower:]", U"az"},     {U"[:punct:]", U"!/:@[`{~"}, {U"[:space:]", U"\t\r  "},
        {U"[:upper:]", U"AZ"},     {U"[:word:]", kWordRanges},  {U"[:xdigit:]", U"09AFaf"}};
    for (const auto& [name, ranges] : kNamed) {
      if (skip(name)) return Ranges(ranges);
    }
    expect(!rest_.starts_with(U"[:"), "it has an unknown class");
    return skip(U"\\") ? escaped() : Ranges(2, take());
  }

  PatternStates bracketed() {
    const bool is_negated = skip(U"^");
    Ranges ranges;
    while (ranges.empty() || !skip(U"]")) {
      const Ranges member = class_member();
      ranges += member;
      if (member.front() == member.back() && !rest_.starts_with(U"-]") && skip(U"-")) {
        ranges.back() = class_member().back();
        expect(ranges.back() >= member.front(), "it has a range that runs backwards");
      }
    }
    return letter(std::move(ranges), is_negated);
  }

  PatternStates atom(int depth) {
    if (skip(U"(")) return group(depth);
    if (skip(U"[")) return bracketed();
    if (skip(U".")) return letter(flags_.dot_takes_newline ? U"" : U"\n\n", true);
    if (skip(U"^") || skip(U"\\A")) return {{Kind::kStart}};
    if (skip(U"$") || skip(U"\\z")) return {{Kind::kEnd}};
    if (skip(U"\\b")) return {{Kind::kBoundary}};
    if (skip(U"\\B")) return {{Kind::kNoBoundary}};
    expect(!quantifier(), "it repeats nothing");
    return letter(skip(U"\\") ? escaped() : Ranges(2, take()));
  }

  struct Flags {
    bool ignores_case = false, dot_takes_newline = false;
  };

  std::string_view expression_;
  std::u32string points_;
  std::u32string_view rest_ = points_;
  Flags flags_;
};

Pattern::Pattern(std::string_view expression)
    : automaton_(std::make_shared<Automaton>(Automaton{Parser(expression).whole()})) {}

std::optional<Pattern::Match> Pattern::search(std::u32string_view text, size_t from) const {
  const PatternStates& states = automaton_->states;
  struct Path {
    int64_t state;
    size_t begin;
  };
  std::vector<Path> paths;  // the earliest to begin first, so that it wins where two meet
  std::vector<Path> following;
  std::vector<int64_t> pending;
  std::vector<size_t> seen_at(states.size() + 1, SIZE_MAX);
  std::optional<Match> best;
  for (size_t at = from; at <= text.size() && !(best && paths.empty()); ++at) {
    if (!best) paths.push_back({0, at});
    for (const auto [first, begin] : paths) {
      for (pending = {first}; !pending.empty() && (!best || best->begin >= begin);) {
        const int64_t index = pending.back();
        pending.pop_back();
        if (std::exchange(seen_at[index], at) == at) continue;
        if (index == std::ssize(states)) {
          best = {begin, at};
        } else if (const PatternState& state = states[index]; state.kind != PatternState::Kind::kLetter) {
          if (state.passes(text, at)) pending.insert(pending.end(), {index + state.next, index + state.other});
        } else if (at < text.size() && state.takes(text[at])) {
          following.push_back({index + 1, begin});
        }
      }
    }
    paths.swap(following);
    following.clear();
  }
  return best;
}

}  // namespace ongrad
