// Reading and writing whole files, with errors that name them. Paths are UTF-8.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace ongrad {

bool file_exists(const std::string& path);
/// Whether both exist, and are one file once links are followed.
bool is_same_file(const std::string& first, const std::string& second);
uint64_t file_size(const std::string& path);
std::string read_file(const std::string& path);
void read_file_range(const std::string& path, uint64_t offset, size_t size, void* destination);

/// With any folders above it, unless it exists.
void create_folder(const std::string& path);

/// Hands over what a file is to hold, piece by piece, so that it need never be in memory whole.
using TakePiece = std::function<void(std::string_view)>;
using FileContents = std::function<void(const TakePiece&)>;

/// After a failure or a crash, `path` holds either what it held or all of the pieces. A file that is replaced keeps its
/// owner and its permissions, and one that is read-only is refused.
void write_file_atomically(const std::string& path, const FileContents& contents);
void write_file_atomically(const std::string& path, const std::vector<std::string_view>& pieces);

/// Writes a file that refers to "<its name>.data", and that too. `main_file(name of the data file)` gives its bytes.
/// After a failure or a crash, the file at `path` and the data that it refers to are both old or both new.
void write_files_atomically(const std::string& path, const std::function<FileContents(const std::string&)>& main_file,
                            const FileContents& data);

/// Where a model may have its external data.
class DataFolder {
 public:
  /// Nowhere.
  DataFolder() = default;
  explicit DataFolder(std::string folder) : folder_(std::move(folder)) {}
  static DataFolder beside(const std::string& model_path);

  /// The real path of a file in it. Refuses a location that leads out of it.
  std::string resolve(const std::string& location);
  /// All that it has resolved.
  const std::set<std::string>& resolved() const { return resolved_; }
  /// Empty for a model from bytes.
  std::string real_model_path() const;

 private:
  std::string folder_, model_path_;
  std::set<std::string> resolved_;
};

}  // namespace ongrad
