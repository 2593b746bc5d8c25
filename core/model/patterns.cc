#include "model/patterns.h"

#include <algorithm>
#include <numeric>

#include "base/error.h"

namespace ongrad {
namespace {

/// How many bytes of the pattern must change for it to match some part of the name, whatever their case.
size_t distance(std::string_view name, std::string_view pattern) {
  const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
  std::vector<size_t> costs(name.size() + 1);  // of matches that end at each byte
  for (const char wanted : pattern) {
    if (wanted == '*') {
      std::inclusive_scan(costs.begin(), costs.end(), costs.begin(), std::ranges::min);
      continue;
    }
    size_t diagonal = costs[0]++;
    for (size_t i = 1; i < costs.size(); ++i) {
      const size_t replaced = diagonal + (wanted == '?' || lower(wanted) == lower(name[i - 1]) ? 0 : 1);
      diagonal = costs[i];
      costs[i] = std::min({replaced, costs[i] + 1, costs[i - 1] + 1});
    }
  }
  return std::ranges::min(costs);
}

}  // namespace

bool matches_pattern(std::string_view name, std::string_view pattern) {
  size_t at = 0;
  size_t star = std::string_view::npos;  // After a mismatch, the latest star takes one more byte.
  size_t star_end = 0;
  for (size_t i = 0; i < name.size();) {
    if (at < pattern.size() && pattern[at] == '*') {
      star = at++;
      star_end = i;
    } else if (at < pattern.size() && (pattern[at] == '?' || pattern[at] == name[i])) {
      ++at;
      ++i;
    } else if (star != std::string_view::npos) {
      at = star + 1;
      i = ++star_end;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', at) == std::string_view::npos;
}

bool matches_name_or_part(std::string name, std::string pattern) {
  if (matches_pattern(name, pattern)) return true;
  std::ranges::replace(name, '/', '.');
  std::ranges::replace(pattern, '/', '.');
  return matches_pattern("." + name + ".", "*." + pattern + ".*");
}

void refuse_pattern(std::string_view kind, std::string_view pattern, std::vector<std::string> names) {
  constexpr size_t kMostShown = 5;
  constexpr size_t kMostCompared = 200;
  std::vector<std::pair<size_t, std::string>> ranked;
  for (std::string& name : names) {
    const size_t cost = distance(name, pattern.substr(0, kMostCompared));
    ranked.emplace_back(cost, std::move(name));
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
  names.resize(std::min(names.size(), kMostShown));
  for (size_t i = 0; i < names.size(); ++i) names[i] = ranked[i].second;
  fail(ErrorCode::kUnknownName, "no ", kind, " matches ", in_quotes(pattern), "; the nearest are ", quoted_list(names));
}

}  // namespace ongrad
