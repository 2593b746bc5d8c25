#include "base/cgroups.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "base/system.h"
#include "base/text.h"

namespace ongrad {
namespace {

/// Empty if it cannot be read. The kernel's files have no size, so this reads until the end.
std::string kernel_file(const std::string& path) {
  std::string text;
  std::array<char, 4096> piece{};
  const system::File file = system::open_to_read(path);
  for (size_t count = file ? piece.size() : 0; count == piece.size(); text.append(piece.data(), count))
    count = std::fread(piece.data(), 1, piece.size(), file.get());
  return text;
}

bool lists_controller(std::string_view list, std::string_view controller) {
  return std::ranges::count(split(list, ","), controller) > 0;
}

/// The folders of the process's group and of those above it, wherever the controller may be mounted.
std::vector<std::string> group_folders(const std::string& root, std::string_view controller) {
  const std::vector<std::string> mounts = split(kernel_file(root + "proc/self/mountinfo"), "\n");
  std::vector<std::string> folders;
  for (const std::string& line : split(kernel_file(root + "proc/self/cgroup"), "\n")) {
    const std::vector<std::string> group = split(line, ":", 2);  // id, controllers (none in version 2), path
    if (group.size() < 3 || !(group[1].empty() || lists_controller(group[1], controller))) continue;
    for (const std::string& mount : mounts) {
      // Field 3 is the group that is mounted, and 4 where. The last three are the type, the source and the options.
      const std::vector<std::string> fields = split(mount, " ");
      if (fields.size() < 10 || fields.end()[-3] != (group[1].empty() ? "cgroup2" : "cgroup")) continue;
      if (!group[1].empty() && !lists_controller(fields.back(), controller)) continue;
      const std::string top = fields[3] == "/" ? "" : fields[3];
      if (!(group[2] + "/").starts_with(top + "/")) continue;
      std::string folder = root + fields[4].substr(1);
      for (const std::string& step : split(group[2].substr(top.size()), "/")) folders.push_back(folder += step + "/");
    }
  }
  return folders;
}

/// 0 or less where there is no limit: for "max", -1 or no file.
int64_t number_in(const std::string& text) { return std::strtoll(text.c_str(), nullptr, 10); }

}  // namespace

int64_t cgroup_memory_limit(const std::string& root) {
  int64_t least = INT64_MAX;
  for (const std::string& folder : group_folders(root, "memory")) {
    for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
      if (const int64_t bytes = number_in(kernel_file(folder + name)); bytes > 0) least = std::min(least, bytes);
    }
  }
  return least;
}

int64_t cgroup_core_limit(const std::string& root) {
  int64_t least = INT64_MAX;
  for (const std::string& folder : group_folders(root, "cpu")) {
    std::vector<std::string> times = split(kernel_file(folder + "cpu.max"), " ");
    if (times.size() != 2)
      times = {kernel_file(folder + "cpu.cfs_quota_us"), kernel_file(folder + "cpu.cfs_period_us")};
    const int64_t quota = number_in(times[0]);
    const int64_t period = number_in(times[1]);
    if (quota > 0 && period > 0) least = std::min(least, (quota - 1) / period + 1);
  }
  return least;
}

}  // namespace ongrad
