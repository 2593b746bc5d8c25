#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <thread>

#if defined(__linux__)
#include <sched.h>
#include <sys/xattr.h>
#endif

#include <clocale>
#include <cwctype>
#include "base/cgroups.h"
#include "base/error.h"
#include "base/system.h"

namespace ongrad::system {
namespace {

namespace fs = std::filesystem;

File open_file(const char* path, const char* mode) { return {std::fopen(path, mode), std::fclose}; }

}  // namespace

File open_to_read(const fs::path& path, uint64_t offset) {
  File file = open_file(path.c_str(), "rbe");
  if (file && offset > 0 && fseeko(file.get(), static_cast<off_t>(offset), SEEK_SET) != 0) file.reset();
  return file;
}

File create_file(const fs::path& path) { return open_file(path.c_str(), "wbxe"); }

bool flush_to_disk(std::FILE* file) { return std::fflush(file) == 0 && fsync(fileno(file)) == 0; }

bool may_write(const fs::path& path) { return faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) == 0; }

void copy_access(const fs::path& from, std::FILE* to) {
  struct stat earlier{};
  if (stat(from.c_str(), &earlier) != 0) return;
  const int file = fileno(to);
  const bool keeps_group = fchown(file, earlier.st_uid, earlier.st_gid) == 0 || fchown(file, -1, earlier.st_gid) == 0;
  // Another group must not gain what only the earlier one was allowed.
  const mode_t for_group = keeps_group ? S_IRWXG : (earlier.st_mode & S_IRWXO) << 3;
  fchmod(file, earlier.st_mode & (S_IRWXU | for_group | S_IRWXO));
#if defined(__linux__)
  constexpr const char* kAccessList = "system.posix_acl_access";
  std::array<char, 4096> list{};
  const ssize_t size = getxattr(from.c_str(), kAccessList, list.data(), list.size());
  if (size > 0 && keeps_group) fsetxattr(file, kAccessList, list.data(), size, 0);
#endif
}

void flush_folder(const fs::path& folder) {
  if (const File file = open_to_read(folder)) fsync(fileno(file.get()));
}

fs::path real_path(const fs::path& path, std::error_code& error) { return fs::canonical(path, error); }

uint64_t file_size(const fs::path& path, std::error_code& error) { return fs::file_size(path, error); }

bool is_link(const fs::path& path) {
  std::error_code ignored;
  return fs::is_symlink(path, ignored);
}

void discard(std::string_view bytes) {
  const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
  void* first = const_cast<char*>(bytes.data());
  size_t size = bytes.size();
  if (std::align(page, page, first, size) != nullptr) madvise(first, size / page * page, MADV_DONTNEED);
}

int64_t available_memory() {
  return std::min(int64_t{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE), cgroup_memory_limit("/"));
}

// A container may see many cores and be allowed the time of a few, which idle threads would spin away.
int available_cores() {
  return static_cast<int>(std::min<int64_t>(std::thread::hardware_concurrency(), cgroup_core_limit("/")));
}

int usable_cores() {
#if defined(__linux__)
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return std::min(CPU_COUNT(&cores), available_cores());
#endif
  return available_cores();
}

char32_t with_case(char32_t letter, bool is_upper) {
  static const std::unique_ptr<std::remove_pointer_t<locale_t>, decltype(&freelocale)> kUnicode(
      newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr), freelocale);
  if (!kUnicode) fail(ErrorCode::kUnsupported, "changing the case of text needs the locale C.UTF-8; install it");
  return is_upper ? towupper_l(letter, kUnicode.get()) : towlower_l(letter, kUnicode.get());
}

void* find_function(const char* library, const char* name) {
  void* loaded = dlopen(library, RTLD_NOW | RTLD_LOCAL);
  return loaded != nullptr ? dlsym(loaded, name) : nullptr;
}

int64_t process_id() { return getpid(); }

void stay_loaded() {
  Dl_info self{};
  if (dladdr(reinterpret_cast<void*>(&stay_loaded), &self) != 0)
    dlopen(self.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE);
}

}  // namespace ongrad::system
