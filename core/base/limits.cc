#include "base/limits.h"

#include <array>
#include <atomic>

#include "base/error.h"
#include "base/options.h"
#include "base/system.h"

namespace ongrad {
namespace {

struct Setting {
  const char* name;
  int64_t most;
  std::atomic<int64_t> value;
};

/// In the order of Limit. Nesting costs stack, which a host's thread may have little of.
std::array<Setting, 5>& settings() {
  static std::array<Setting, 5> all{{{"nesting", 128, 32},
                                     {"rank", kMaxRank, 32},
                                     {"nodes", 1 << 26, 1'000'000},
                                     {"iterations", 1 << 26, 30'000},
                                     {"memory", int64_t{1} << 56, system::available_memory()}}};
  return all;
}

}  // namespace

int64_t limit_of(Limit limit) { return settings()[static_cast<size_t>(limit)].value.load(std::memory_order_relaxed); }

void require_within(Limit limit, int64_t amount, std::string_view subject) {
  if (amount <= limit_of(limit)) return;
  fail(limit == Limit::kMemory ? ErrorCode::kOutOfMemory : ErrorCode::kInvalidArgument, subject, " come to ", amount,
       ", past the limit ", in_quotes(settings()[static_cast<size_t>(limit)].name), " of ", limit_of(limit));
}

std::string limits_json() {
  std::string json;
  for (const Setting& each : settings())
    json += text_of(json.empty() ? "{\"" : ",\"", each.name, "\":", each.value.load());
  return json + "}";
}

void set_limits(std::string_view json) {
  Options options(json, "the limits");
  std::vector<std::pair<Setting*, int64_t>> changes;
  for (Setting& each : settings()) {
    const std::optional<int64_t> value = options.get<int64_t>(each.name);
    if (!value) continue;
    require(*value >= 1 && *value <= each.most, "the limit ", in_quotes(each.name), " cannot be ", *value,
            "; expected 1 to ", each.most);
    changes.emplace_back(&each, *value);
  }
  options.finish();
  for (const auto& [setting, value] : changes) setting->value = value;
}

}  // namespace ongrad
