#include "base/files.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>
#include <system_error>

#include "base/error.h"
#include "base/limits.h"

namespace ongrad {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to(std::string_view action, const std::string& path, std::error_code cause) {
  const bool missing = cause == std::errc::no_such_file_or_directory;
  fail(missing ? ErrorCode::kFileNotFound : ErrorCode::kIo, "cannot ", action, " ", in_quotes(path), ": ",
       cause.message());
}

std::error_code last_error() { return {errno, std::generic_category()}; }

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

File open_file(const std::string& path, const char* mode) { return {std::fopen(path.c_str(), mode), std::fclose}; }

std::error_code write_new_file(const std::string& path, const std::vector<std::string_view>& pieces) {
  const File file = open_file(path, "wbx");
  const auto write = [&](std::string_view bytes) {
    return bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size();
  };
  const bool written =
      file && std::ranges::all_of(pieces, write) && std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0;
  return written ? std::error_code() : last_error();
}

fs::path temporary_beside(const fs::path& path) {
  return path.parent_path() / text_of(".ongrad-", std::random_device()(), ".partial");
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

fs::path real_path(const fs::path& path) {
  std::error_code error;
  fs::path real = fs::canonical(path, error);
  if (error) fail_to("read", path.string(), error);
  return real;
}

}  // namespace

bool file_exists(const std::string& path) {
  std::error_code error;
  const bool exists = fs::exists(path, error);
  if (error) fail_to("read", path, error);
  return exists;
}

uint64_t file_size(const std::string& path) {
  std::error_code error;
  const uint64_t size = fs::file_size(path, error);
  if (error) fail_to("read", path, error);
  return size;
}

std::string read_file(const std::string& path) {
  const uint64_t size = file_size(path);
  require_within(Limit::kMemory, static_cast<int64_t>(size), "the bytes of " + in_quotes(path));
  std::string bytes(size, '\0');
  read_file_range(path, 0, bytes.size(), bytes.data());
  return bytes;
}

void read_file_range(const std::string& path, uint64_t offset, size_t size, void* destination) {
  const File file = open_file(path, "rb");
  if (!file || fseeko(file.get(), static_cast<off_t>(offset), SEEK_SET) != 0) fail_to("read", path, last_error());
  if (std::fread(destination, 1, size, file.get()) != size) {
    fail_to("read", path, std::make_error_code(std::errc::io_error));
  }
}

std::shared_ptr<std::byte> map_file_range(const std::string& path, uint64_t offset, size_t size) {
  const File file = open_file(path, "rb");
  const size_t lead = offset % sysconf(_SC_PAGESIZE);
  void* start = file ? mmap(nullptr, lead + size, PROT_READ | PROT_WRITE, MAP_PRIVATE, fileno(file.get()),
                            static_cast<off_t>(offset - lead))
                     : MAP_FAILED;
  if (start == MAP_FAILED) fail_to("read", path, last_error());
  return {static_cast<std::byte*>(start) + lead, [=](std::byte*) { munmap(start, lead + size); }};
}

void write_file_atomically(const std::string& path, const std::vector<std::string_view>& pieces) {
  std::error_code error;
  const fs::path target = fs::weakly_canonical(path, error);  // Writes through a link, as a plain write would.
  if (error) fail_to("write", path, error);
  std::error_code ignored;
  const fs::file_status earlier = fs::status(target, ignored);
  if (fs::exists(earlier) && !fs::is_regular_file(earlier)) {
    fail(ErrorCode::kIo, "cannot write ", in_quotes(path), ": it is not a regular file");
  }
  // Nothing allocates from here on, so no exception leaves the new file behind, or reports a save that happened.
  const fs::path temporary = temporary_beside(target);
  const std::string temporary_name = temporary.string();
  const std::string folder_name = fs::absolute(target, ignored).parent_path().string();
  error = write_new_file(temporary_name, pieces);
  if (!error && fs::exists(earlier)) fs::permissions(temporary, earlier.permissions(), ignored);
  if (!error) fs::rename(temporary, target, error);
  if (error) {
    fs::remove(temporary, ignored);
    fail_to("write", path, error);
  }
  // The new name outlasts a loss of power only once its folder is written too.
  if (const File folder = open_file(folder_name, "rb")) fsync(fileno(folder.get()));
}

void write_files_atomically(const std::string& path, const std::function<std::string(const std::string&)>& main_file,
                            const std::vector<std::string_view>& data) {
  // Two files cannot be replaced at once. So the new data takes its usual name only once nothing refers to the old.
  const fs::path usual = path + ".data";
  const fs::path interim = text_of(path, ".", std::random_device()(), ".data");
  std::error_code error;
  // Written through the link, the file would be in one folder and its data in another.
  if (fs::is_symlink(fs::symlink_status(path, error)))
    fail(ErrorCode::kIo, "cannot write ", in_quotes(path), " with external data: it is a link; save to another path");
  const fs::path first = fs::exists(fs::symlink_status(usual, error)) ? interim : usual;
  write_file_atomically(first.string(), data);
  try {
    write_file_atomically(path, {main_file(first.filename().string())});
  } catch (...) {
    fs::remove(first, error);
    throw;
  }
  if (first == usual) return;
  fs::remove(usual, error);
  fs::create_hard_link(interim, usual, error);
  if (error) return;  // With no links on this file system, the data keeps its other name.
  try {
    write_file_atomically(path, {main_file(usual.filename().string())});
    fs::remove(interim, error);
  } catch (const std::exception&) {
    fs::remove(usual, error);  // The save is whole without this last step.
  }
}

DataFolder DataFolder::beside(const std::string& model_path) {
  const fs::path parent = fs::path(model_path).parent_path();
  DataFolder folder(parent.empty() ? "." : parent.string());
  folder.model_path_ = model_path;
  return folder;
}

std::string DataFolder::resolve(const std::string& location) const {
  require(!folder_.empty(), "its data is in the file ", in_quotes(location),
          ", so the model must be loaded from a path, or be given a folder");
  const fs::path relative = fs::path(location).lexically_normal();
  const bool plain = !relative.empty() && !relative.has_root_path() && *relative.begin() != ".." &&
                     location.find('\0') == std::string::npos;
  if (plain) {
    const fs::path folder = real_path(folder_);
    const fs::path real = real_path(folder / relative);
    // In a Hugging Face cache, both files are links from <repository>/snapshots into <repository>/blobs.
    const fs::path blobs = real.parent_path();
    const bool is_in_cache = !model_path_.empty() && blobs.filename() == "blobs" &&
                             is_inside(folder, blobs.parent_path() / "snapshots") &&
                             real_path(model_path_).parent_path() == blobs;
    if (is_inside(real, folder) || is_in_cache) return real.string();
  }
  fail(ErrorCode::kInvalidModel, "the location ", in_quotes(location), " is outside the model's folder");
}

}  // namespace ongrad
