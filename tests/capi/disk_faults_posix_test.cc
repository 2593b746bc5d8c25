// The disk fails, or the process is killed while it saves.
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "allocation_counter.h"
#include "saving.h"

namespace {

int64_t until_disk_failure = kNever;

bool disk_fails() {
  if (until_disk_failure-- != 0) return false;
  errno = ENOSPC;
  return true;
}

}  // namespace

// The linker sends the library's own calls here. Those of std::filesystem find the last two by themselves.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
extern "C" {
FILE* __real_fopen(const char*, const char*);
size_t __real_fwrite(const void*, size_t, size_t, FILE*);
int __real_fflush(FILE*);
int __real_fsync(int);

FILE* __wrap_fopen(const char* path, const char* mode) {
  return mode[0] == 'w' && disk_fails() ? nullptr : __real_fopen(path, mode);
}
size_t __wrap_fwrite(const void* data, size_t size, size_t count, FILE* file) {
  return __real_fwrite(data, size, disk_fails() ? count / 2 : count, file);
}
int __wrap_fflush(FILE* file) { return disk_fails() ? EOF : __real_fflush(file); }
int __wrap_fsync(int file) { return disk_fails() ? -1 : __real_fsync(file); }

[[gnu::visibility("default")]] int rename(const char* from, const char* to) noexcept {
  return disk_fails() ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}
[[gnu::visibility("default")]] int link(const char* from, const char* to) noexcept {
  return disk_fails() ? -1 : linkat(AT_FDCWD, from, AT_FDCWD, to, 0);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)

namespace {

using DiskFaults = InAFolder;

TEST_F(DiskFaults, EachWriteOfASave) {
  const Training old(0);
  const Training trained(1);
  for (const auto& [name, save, read] : kFormats) {
    int errors = 0;
    for (int64_t allowed = 0;; ++allowed) {
      TearDown();
      SetUp();
      check(save(old, path_.c_str()));
      const ptrdiff_t files = file_count();
      until_disk_failure = allowed;
      const Owned<ongrad_error> error(save(trained, path_.c_str()), ongrad_release);
      if (std::exchange(until_disk_failure, kNever) >= 0) break;
      ASSERT_EQ(read(path_), bytes_of((error ? old : trained).model.get())) << name << ", write " << allowed;
      ASSERT_EQ(file_count(), files) << name << ", write " << allowed;
      errors += ongrad_error_code(error.get()) == ONGRAD_ERROR_IO ? 1 : 0;
    }
    EXPECT_GE(errors, 5) << name;
  }
}

TEST_F(DiskFaults, AFileIsWholeWheneverItsWriterIsKilled) {
  check(ongrad_set_num_threads(1));
  const std::array<Training, 2> runs{Training(0), Training(1)};
  const std::array<std::string, 2> expected{bytes_of(runs[0].model.get()), bytes_of(runs[1].model.get())};
  std::mt19937 random(0);
  for (const auto& [name, save, read] : kFormats) {
    std::array<int, 2> seen{};
    for (int round = 0; round < 200; ++round) {
      check(save(runs[0], path_.c_str()));
      std::array<int, 2> started{};
      ASSERT_EQ(pipe(started.data()), 0);
      const pid_t child = fork();
      for (size_t turn = 0; child == 0; ++turn) {
        if (save(runs[turn % 2], path_.c_str()) != nullptr) _exit(1);
        if (turn == 1) close(started[1]);
      }
      close(started[1]);
      char nothing = 0;
      ASSERT_EQ(::read(started[0], &nothing, 1), 0);
      close(started[0]);
      usleep(random() % 5000);
      int status = 0;
      kill(child, SIGKILL);
      waitpid(child, &status, 0);
      ASSERT_TRUE(WIFSIGNALED(status));
      const ptrdiff_t which = std::ranges::find(expected, read(path_)) - expected.begin();
      ASSERT_LT(which, 2) << name;
      ++seen[which];
    }
    EXPECT_TRUE(seen[0] > 0 && seen[1] > 0) << name;
  }
}

}  // namespace
