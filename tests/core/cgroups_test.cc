#include "base/cgroups.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <random>

namespace ongrad {
namespace {

/// The memory and the cores of a process that sees these files.
std::pair<int64_t, int64_t> limits_with(const std::map<std::string, std::string>& files) {
  const std::filesystem::path root = testing::TempDir() + "cgroups-" + std::to_string(std::random_device()());
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name, std::ios::binary) << text << '\n';
  }
  const std::pair limits(cgroup_memory_limit(root.string() + "/"), cgroup_core_limit(root.string() + "/"));
  std::filesystem::remove_all(root);
  return limits;
}

TEST(Cgroups, TheTightestOfNestedGroupsHolds) {
  EXPECT_EQ(limits_with({{"proc/self/cgroup", "0::/job/step"},
                         {"proc/self/mountinfo", "30 1 0:20 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw"},
                         {"sys/fs/cgroup/job/memory.max", "1000"},
                         {"sys/fs/cgroup/job/cpu.max", "max 100000"},
                         {"sys/fs/cgroup/job/step/memory.max", "max"},
                         {"sys/fs/cgroup/job/step/cpu.max", "250000 100000"},
                         {"sys/fs/cgroup/other/memory.max", "5"}}),
            std::pair(int64_t{1000}, int64_t{3}));
}

TEST(Cgroups, AContainerOfVersionOneMountsItsOwnGroup) {
  EXPECT_EQ(limits_with({{"proc/self/cgroup", "3:cpuset:/\n2:cpu,cpuacct:/docker/a\n1:memory:/docker/a"},
                         {"proc/self/mountinfo",
                          "31 1 0:21 /docker/a /sys/fs/cgroup/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct\n"
                          "32 1 0:22 /docker/a /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory"},
                         {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000"},
                         {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000"},
                         {"sys/fs/cgroup/memory/memory.limit_in_bytes", "2000"}}),
            std::pair(int64_t{2000}, int64_t{1}));
}

TEST(Cgroups, NoFilesMeanNoLimits) { EXPECT_EQ(limits_with({}), std::pair(INT64_MAX, INT64_MAX)); }

}  // namespace
}  // namespace ongrad
