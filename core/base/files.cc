#include "base/files.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>
#include <system_error>

#include "base/error.h"
#include "base/limits.h"
#include "base/system.h"

namespace ongrad {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to(std::string_view action, const std::string& path, std::error_code cause) {
  const bool missing = cause == std::errc::no_such_file_or_directory;
  fail(missing ? ErrorCode::kFileNotFound : ErrorCode::kIo, "cannot ", action, " ", in_quotes(path), ": ",
       cause.message());
}

std::error_code last_error() { return {errno, std::generic_category()}; }

// Through char8_t, since Windows would take plain characters for those of its code page.
fs::path path_of(const std::string& text) {
  try {
    return std::u8string(text.begin(), text.end());
  } catch (const fs::filesystem_error&) {
    fail(ErrorCode::kInvalidArgument, "the path ", in_quotes(text), " is not UTF-8");
  }
}

std::string name_of(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

/// Windows's C runtime counts the bytes of one call in 32 bits.
template <class Byte, class Transfer>
bool transfer_all(Transfer transfer, Byte* bytes, size_t size, std::FILE* file) {
  constexpr size_t kMostAtOnce = size_t{1} << 30;
  for (size_t done = 0; done < size; done += kMostAtOnce) {
    const size_t count = std::min(size - done, kMostAtOnce);
    if (transfer(bytes + done, 1, count, file) != count) return false;
  }
  return true;
}

/// It is as private as `like` before anything is written to it.
std::error_code write_new_file(const fs::path& path, const FileContents& contents, const fs::path& like) {
  const system::File file = system::create_file(path);
  if (!file) return last_error();
  system::copy_access(like, file.get());
  std::error_code error;
  contents([&](std::string_view bytes) {
    if (!error && !transfer_all(std::fwrite, bytes.data(), bytes.size(), file.get())) error = last_error();
  });
  return error || system::flush_to_disk(file.get()) ? error : last_error();
}

fs::path temporary_beside(const fs::path& path) {
  return path.parent_path() / text_of(".ongrad-", std::random_device()(), ".partial");
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

fs::path real_path(const fs::path& path) {
  std::error_code error;
  fs::path real = system::real_path(path, error);
  if (error) fail_to("read", name_of(path), error);
  return real;
}

/// In a Hugging Face cache, files are links from <cache>/<repository>/snapshots into <repository>/blobs. Those may link
/// on into <cache>/blobs, which all repositories share.
bool is_cached_blob(const fs::path& real, fs::path folder) {
  for (std::error_code ignored; folder.has_relative_path(); folder = folder.parent_path()) {
    if (folder.filename() != "snapshots") continue;
    const fs::path shared = folder.parent_path().parent_path() / "blobs";
    if (real.parent_path() == folder.parent_path() / "blobs" ||
        (is_inside(real, shared) && fs::exists(shared / ".huggingface-shared-blobs", ignored)))
      return true;
  }
  return false;
}

/// Renaming would replace a file that its permissions protect.
void require_writable(const std::string& path) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path_of(path), ignored);
  if (!fs::exists(status)) return;
  if (!fs::is_regular_file(status))
    fail(ErrorCode::kIo, "cannot write ", in_quotes(path), ": it is not a regular file");
  constexpr fs::perms kAnyWrite = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  if ((status.permissions() & kAnyWrite) == fs::perms::none || !system::may_write(path_of(path)))
    fail(ErrorCode::kIo, "cannot write ", in_quotes(path), ": it is read-only; save to another path");
}

void replace_file(const std::string& path, const FileContents& contents, const fs::path& like) {
  std::error_code ignored;
  fs::path target = path_of(path);
  if (system::is_link(target) && fs::exists(target, ignored)) target = real_path(target);  // as a plain write would
  require_writable(path);
  const fs::path temporary = temporary_beside(target);
  const fs::path folder = fs::absolute(target, ignored).parent_path();
  std::error_code error;
  try {
    error = write_new_file(temporary, contents, like);
  } catch (...) {
    fs::remove(temporary, ignored);
    throw;
  }
  // Nothing allocates from here on, so no exception reports a save that happened.
  if (!error) fs::rename(temporary, target, error);
  if (error) {
    fs::remove(temporary, ignored);
    fail_to("write", path, error);
  }
  system::flush_folder(folder);
}

}  // namespace

bool is_same_file(const std::string& first, const std::string& second) {
  std::error_code error;
  std::error_code other_error;
  return !second.empty() &&
         system::real_path(path_of(first), error) == system::real_path(path_of(second), other_error) && !error &&
         !other_error;
}

bool file_exists(const std::string& path) {
  std::error_code error;
  const bool exists = fs::exists(path_of(path), error);
  if (error) fail_to("read", path, error);
  return exists;
}

uint64_t file_size(const std::string& path) {
  std::error_code error;
  const uint64_t size = system::file_size(path_of(path), error);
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
  const system::File file = system::open_to_read(path_of(path), offset);
  if (!file) fail_to("read", path, last_error());
  if (!transfer_all(std::fread, static_cast<char*>(destination), size, file.get()))
    fail_to("read", path, std::make_error_code(std::errc::io_error));
}

void create_folder(const std::string& path) {
  std::error_code error;
  fs::create_directories(path_of(path), error);
  if (error) fail_to("write", path, error);
}

void write_file_atomically(const std::string& path, const FileContents& contents) {
  replace_file(path, contents, path_of(path));
}

void write_file_atomically(const std::string& path, const std::vector<std::string_view>& pieces) {
  write_file_atomically(path, [&](const TakePiece& take) { std::ranges::for_each(pieces, std::cref(take)); });
}

void write_files_atomically(const std::string& path, const std::function<FileContents(const std::string&)>& main_file,
                            const FileContents& data) {
  // Two files cannot be replaced at once. So the new data takes its usual name only once nothing refers to the old.
  const fs::path usual = path_of(path + ".data");
  const fs::path interim = path_of(text_of(path, ".", std::random_device()(), ".data"));
  std::error_code error;
  // Written through the link, the file would be in one folder and its data in another.
  if (system::is_link(path_of(path)))
    fail(ErrorCode::kIo, "cannot write ", in_quotes(path), " with external data: it is a link; save to another path");
  const fs::path first = fs::exists(fs::symlink_status(usual, error)) ? interim : usual;
  require_writable(path);
  if (!system::is_link(usual)) require_writable(name_of(usual));
  replace_file(name_of(first), data, fs::exists(usual, error) ? usual : path_of(path));
  try {
    write_file_atomically(path, main_file(name_of(first.filename())));
  } catch (...) {
    fs::remove(first, error);
    throw;
  }
  if (first == usual) return;
  fs::remove(usual, error);
  fs::create_hard_link(interim, usual, error);
  if (error) return;  // With no links on this file system, the data keeps its other name.
  try {
    write_file_atomically(path, main_file(name_of(usual.filename())));
    fs::remove(interim, error);
  } catch (const std::exception&) {
    fs::remove(usual, error);  // The save is whole without this last step.
  }
}

DataFolder DataFolder::beside(const std::string& model_path) {
  const fs::path parent = path_of(model_path).parent_path();
  DataFolder folder(parent.empty() ? "." : name_of(parent));
  folder.model_path_ = model_path;
  return folder;
}

std::string DataFolder::real_model_path() const {
  return model_path_.empty() ? "" : name_of(real_path(path_of(model_path_)));
}

std::string DataFolder::resolve(const std::string& location) {
  require(!folder_.empty(), "its data is in the file ", in_quotes(location),
          ", so the model must be loaded from a path, or be given a folder");
  const fs::path relative = path_of(location).lexically_normal();
  const bool plain = !relative.empty() && !relative.has_root_path() && *relative.begin() != ".." &&
                     location.find('\0') == std::string::npos;
  if (plain) {
    const fs::path folder = real_path(path_of(folder_));
    const fs::path real = real_path(folder / relative);
    const bool is_in_cache =
        !model_path_.empty() && is_cached_blob(real, folder) && is_cached_blob(real_path(path_of(model_path_)), folder);
    if (is_inside(real, folder) || is_in_cache) return *resolved_.insert(name_of(real)).first;
  }
  fail(ErrorCode::kInvalidModel, "the location ", in_quotes(location), " is outside the model's folder");
}

}  // namespace ongrad
