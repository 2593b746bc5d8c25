// Reading and writing whole files, with errors that name them. Paths are UTF-8.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace ongrad {

bool file_exists(const std::string& path);
uint64_t file_size(const std::string& path);
std::string read_file(const std::string& path);
void read_file_range(const std::string& path, uint64_t offset, size_t size, void* destination);

/// Memory that is read from the file as it is touched. Writes to it never reach the file.
std::shared_ptr<std::byte> map_file_range(const std::string& path, uint64_t offset, size_t size);

/// After a failure or a crash, `path` holds either what it held or all of the pieces.
void write_file_atomically(const std::string& path, const std::vector<std::string_view>& pieces);

/// Writes a file that refers to "<its name>.data", and that too. `main_file(name of the data file)` gives its bytes.
/// After a failure or a crash, the file at `path` and the data that it refers to are both old or both new.
void write_files_atomically(const std::string& path, const std::function<std::string(const std::string&)>& main_file,
                            const std::vector<std::string_view>& data);

/// Where a model may have its external data.
class DataFolder {
 public:
  /// Nowhere.
  DataFolder() = default;
  explicit DataFolder(std::string folder) : folder_(std::move(folder)) {}
  static DataFolder beside(const std::string& model_path);

  /// The real path of a file in it. Refuses a location that leads out of it.
  std::string resolve(const std::string& location) const;

 private:
  std::string folder_, model_path_;
};

}  // namespace ongrad
