#include "base/files.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>
#include <system_error>

#include "base/error.h"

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

std::error_code write_new_file(const std::string& path, std::string_view bytes) {
  const File file = open_file(path, "wbx");
  const bool written = file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
                       std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0;
  return written ? std::error_code() : last_error();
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

uint64_t file_size(const std::string& path) {
  std::error_code error;
  const uint64_t size = fs::file_size(path, error);
  if (error) fail_to("read", path, error);
  return size;
}

std::string read_file(const std::string& path) {
  std::string bytes(file_size(path), '\0');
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

void write_file_atomically(const std::string& path, std::string_view bytes) {
  std::error_code error;
  const fs::path target = fs::weakly_canonical(path, error);  // Writes through a link, as a plain write would.
  if (error) fail_to("write", path, error);
  std::error_code ignored;
  const fs::file_status earlier = fs::status(target, ignored);
  if (fs::exists(earlier) && !fs::is_regular_file(earlier)) {
    fail(ErrorCode::kIo, "cannot write ", in_quotes(path), ": it is not a regular file");
  }
  const fs::path temporary = target.parent_path() / text_of(".ongrad-", std::random_device()(), ".partial");
  error = write_new_file(temporary.string(), bytes);
  if (!error && fs::exists(earlier)) fs::permissions(temporary, earlier.permissions(), ignored);
  if (!error) fs::rename(temporary, target, error);
  if (error) {
    fs::remove(temporary, ignored);
    fail_to("write", path, error);
  }
}

std::string resolve_beside(const std::string& referrer, const std::string& location) {
  const fs::path relative = fs::path(location).lexically_normal();
  const bool plain = !relative.empty() && !relative.has_root_path() && *relative.begin() != ".." &&
                     location.find('\0') == std::string::npos;
  if (plain) {
    const fs::path folder = real_path(fs::absolute(referrer).parent_path());
    const fs::path real = real_path(folder / relative);
    // In a Hugging Face cache both files are links into one other folder.
    if (is_inside(real, folder) || is_inside(real, real_path(referrer).parent_path())) return real.string();
  }
  fail(ErrorCode::kInvalidModel, "the location ", in_quotes(location), " is outside the model's folder");
}

}  // namespace ongrad
