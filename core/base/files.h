// Reading and writing whole files, with errors that name them. Paths are UTF-8.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ongrad {

uint64_t file_size(const std::string& path);
std::string read_file(const std::string& path);
void read_file_range(const std::string& path, uint64_t offset, size_t size, void* destination);

/// After a failure or a crash, `path` holds either what it held or all of `bytes`.
void write_file_atomically(const std::string& path, std::string_view bytes);

/// The real path of `location`, which a file at `referrer` gives relative to its own folder.
/// Refuses one that leads out of that folder.
std::string resolve_beside(const std::string& referrer, const std::string& location);

}  // namespace ongrad
