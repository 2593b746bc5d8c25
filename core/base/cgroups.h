// The limits that Linux's control groups, of version 1 or 2, set on this process. Each is the tightest of the process's
// own group and those above it, or INT64_MAX if there is none. `root` is the folder that holds proc and sys.
#pragma once

#include <cstdint>
#include <string>

namespace ongrad {

/// In bytes.
int64_t cgroup_memory_limit(const std::string& root);
/// How many cores it has the time of, rounded up.
int64_t cgroup_core_limit(const std::string& root);

}  // namespace ongrad
