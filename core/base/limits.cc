#include "base/limits.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <memory>

#include "base/error.h"
#include "base/options.h"

namespace ongrad {
namespace {

/// The machine's, or the container's if that is less.
int64_t available_memory() {
  const int64_t installed = int64_t{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen("/sys/fs/cgroup/memory.max", "re"),
                                                             std::fclose);
  long long allowed = 0;
  const bool is_set = file && std::fscanf(file.get(), "%18lld", &allowed) == 1 && allowed > 0;
  return is_set ? std::min<int64_t>(installed, allowed) : installed;
}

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
                                     {"memory", int64_t{1} << 56, available_memory()}}};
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
