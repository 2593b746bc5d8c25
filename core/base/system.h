// What differs between operating systems. The build takes system_posix.cc or system_windows.cc.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>
#include <system_error>

namespace ongrad::system {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

// These report a failure as null or false, with the cause in errno.
File open_to_read(const std::filesystem::path& path, uint64_t offset = 0);
/// Fails if the file exists.
File create_file(const std::filesystem::path& path);
bool flush_to_disk(std::FILE* file);
bool may_write(const std::filesystem::path& path);
/// Gives a new file the owner, the group and the permissions of another, if that exists, and as far as is allowed.
void copy_access(const std::filesystem::path& from, std::FILE* to);

/// A file's new name outlasts a loss of power only after this.
void flush_folder(const std::filesystem::path& folder);

/// Absolute, with every link followed. The file must exist.
std::filesystem::path real_path(const std::filesystem::path& path, std::error_code& error);
bool is_link(const std::filesystem::path& path);
/// For a link, that of its target.
uint64_t file_size(const std::filesystem::path& path, std::error_code& error);

/// Gives the system back the whole pages among these bytes of the heap, which then hold anything.
void discard(std::string_view bytes);

/// The machine's bytes, or the container's if that is less.
int64_t available_memory();
/// The machine's cores, or as many as the container has the time of.
int available_cores();
/// Those of them that this process may run on.
int usable_cores();

/// By Unicode's simple case mapping, whatever the host's locale is.
char32_t with_case(char32_t letter, bool is_upper);

/// From a library of the system's, which stays loaded. Null if there is no such library or function.
void* find_function(const char* library, const char* name);

int64_t process_id();

/// From now on, the host cannot unload this library.
void stay_loaded();

}  // namespace ongrad::system
