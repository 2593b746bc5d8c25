#include "base/safetensors.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "base/bools.h"
#include "base/checksum.h"
#include "base/error.h"
#include "base/files.h"
#include "base/json.h"

namespace ongrad {
namespace {

constexpr int kFormatVersion = 1;
constexpr size_t kLengthBytes = 8;
constexpr uint64_t kMostHeaderBytes = 100'000'000;  // the format's own limit
constexpr std::string_view kMetadataKey = "__metadata__";
constexpr std::string_view kBeforeChecksum = R"("ongrad.crc32":")";
constexpr std::string_view kBlankChecksum = "00000000";

using DTypeName = std::pair<DType, std::string_view>;
constexpr auto kDTypeNames = std::to_array<DTypeName>({{DType::kFloat64, "F64"},
                                                       {DType::kFloat32, "F32"},
                                                       {DType::kFloat16, "F16"},
                                                       {DType::kBFloat16, "BF16"},
                                                       {DType::kInt64, "I64"},
                                                       {DType::kInt32, "I32"},
                                                       {DType::kInt16, "I16"},
                                                       {DType::kInt8, "I8"},
                                                       {DType::kUInt64, "U64"},
                                                       {DType::kUInt32, "U32"},
                                                       {DType::kUInt16, "U16"},
                                                       {DType::kUInt8, "U8"},
                                                       {DType::kBool, "BOOL"}});

std::string checksum_of(const std::vector<std::string_view>& pieces) {
  uint32_t sum = 0;
  for (const std::string_view piece : pieces) sum = crc32(piece, sum);
  std::string digits;
  for (int shift = 28; shift >= 0; shift -= 4) digits += "0123456789abcdef"[(sum >> shift) & 15];
  return digits;
}

template <class... Parts>
void require_sound(bool condition, const Parts&... parts) {
  if (!condition) fail(ErrorCode::kInvalidModel, parts...);
}

/// None if we do not have its dtype.
Tensor tensor_in(std::string_view data, const std::string& name, const Json& entry) {
  const auto dtype_name = entry["dtype"].as<std::string>();
  const auto* const dtype = std::ranges::find(kDTypeNames, dtype_name, &DTypeName::second);
  if (dtype == kDTypeNames.end()) return {};
  const TensorType type{dtype->first, entry["shape"].as<Shape>()};
  const auto offsets = entry["data_offsets"].as<std::vector<uint64_t>>();
  require_sound(offsets.size() == 2, "it is corrupted: ", in_quotes(name), " does not have two offsets");
  const uint64_t begin = offsets[0], end = offsets[1];
  require_sound(end <= data.size(), "it is cut off: ", in_quotes(name), " ends past the end of the file");
  auto bytes = static_cast<double>(size_of(type.dtype));
  for (const int64_t size : type.shape) bytes *= size >= 0 ? static_cast<double>(size) : NAN;
  require_sound(begin <= end && bytes == static_cast<double>(end - begin), "it is corrupted: the shape of ",
                in_quotes(name), " does not fit its data");
  Tensor tensor = Tensor::borrow(type, data.substr(begin).data());
  require_plain_bools(tensor);
  return tensor;
}

void check_version(const TensorFile& file) {
  const std::string version = file.metadata_at("ongrad.format");
  require_sound(!version.empty() && version.find_first_not_of("0123456789") == std::string::npos,
                "it is corrupted: it has no format version");
  if (version != text_of(kFormatVersion)) {
    fail(ErrorCode::kUnsupported, "it is of format ", version, ", from a newer Ongrad; this one reads format ",
         kFormatVersion);
  }
}

void check_checksum(std::string_view bytes, size_t header_end) {
  const size_t key = bytes.substr(0, header_end).find(kBeforeChecksum);
  const size_t at = key + kBeforeChecksum.size();
  const size_t end = at + kBlankChecksum.size();
  require_sound(key != std::string_view::npos && end <= header_end &&
                    bytes.substr(at, end - at) == checksum_of({bytes.substr(0, at), kBlankChecksum, bytes.substr(end)}),
                "it is corrupted: its checksum does not match");
}

TensorFile decoded(std::string contents) {
  TensorFile file{{}, {}, std::make_shared<const std::string>(std::move(contents))};
  const std::string_view bytes = *file.bytes;
  require_sound(bytes.size() > kLengthBytes, "it is cut off: it has only ", bytes.size(), " bytes");
  uint64_t length = 0;
  std::memcpy(&length, bytes.data(), kLengthBytes);
  require_sound(bytes[kLengthBytes] == '{' && length <= kMostHeaderBytes, "it is corrupted, or not a safetensors file");
  require_sound(length <= bytes.size() - kLengthBytes, "it is cut off: its header ends past the end of the file");
  const Json header = Json::parse(bytes.substr(kLengthBytes, length));
  if (const Json& metadata = header[kMetadataKey]; !metadata.is_null()) {
    for (const auto& [key, value] : metadata.members()) file.metadata[key] = value.as<std::string>();
  }
  if (file.is_ours()) check_version(file);
  for (const auto& [name, entry] : header.members()) {
    if (name == kMetadataKey) continue;
    if (Tensor tensor = tensor_in(bytes.substr(kLengthBytes + length), name, entry)) {
      file.tensors[name] = std::move(tensor);
    } else {
      file.unreadable[name] = entry["dtype"].as<std::string>();
    }
  }
  if (file.is_ours()) check_checksum(bytes, kLengthBytes + length);
  return file;
}

}  // namespace

void TensorFile::add(const std::string& name, const Tensor& tensor) {
  require(name != kMetadataKey && tensors.emplace(name, tensor).second, "the name ", in_quotes(name),
          " is taken by something else in the file");
}

bool TensorFile::is_ours() const {
  return std::ranges::any_of(metadata, [](auto& entry) { return entry.first.starts_with("ongrad."); });
}

std::string TensorFile::metadata_at(const std::string& key) const {
  const auto found = metadata.find(key);
  return found != metadata.end() ? found->second : "";
}

void write_safetensors(const std::string& path, const TensorFile& file) {
  std::map<std::string, std::string> metadata = file.metadata;
  metadata["ongrad.format"] = text_of(kFormatVersion);
  metadata["ongrad.crc32"] = kBlankChecksum;
  Json::Members header;
  header.emplace_back(kMetadataKey, metadata);
  NamedTensors widest_first;  // so that each is aligned
  for (const auto& [name, tensor] : file.tensors) widest_first.push_back({name, tensor});
  std::ranges::stable_sort(widest_first, std::greater(), [](auto& each) { return size_of(each.tensor.dtype()); });
  std::vector<std::string_view> pieces(1);
  uint64_t offset = 0;
  for (const auto& [name, tensor] : widest_first) {
    const auto* const dtype = std::ranges::find(kDTypeNames, tensor.dtype(), &DTypeName::first);
    require(dtype != kDTypeNames.end(), in_quotes(name), " is ", tensor.dtype(), ", which safetensors cannot hold");
    const Json::List offsets{offset, offset + tensor.byte_size()};
    header.emplace_back(name,
                        Json::object({{"dtype", dtype->second}, {"shape", tensor.shape()}, {"data_offsets", offsets}}));
    offset += pieces.emplace_back(tensor.data<char>(), tensor.byte_size()).size();
  }
  std::string start = std::string(kLengthBytes, '\0') + Json(std::move(header)).text(Json::Encoding::kUtf8);
  start.append((8 - start.size() % 8) % 8, ' ');
  const uint64_t length = start.size() - kLengthBytes;
  std::memcpy(start.data(), &length, kLengthBytes);
  pieces[0] = start;
  std::ranges::copy(checksum_of(pieces), &start[start.find(kBeforeChecksum) + kBeforeChecksum.size()]);
  write_file_atomically(path, pieces);
}

TensorFile read_safetensors(const std::string& path) { return decode_safetensors(read_file(path), path); }

TensorFile decode_safetensors(std::string contents, const std::string& path) {
  try {
    return decoded(std::move(contents));
  } catch (const JsonError&) {
    fail(ErrorCode::kInvalidModel, "cannot load ", in_quotes(path), ": it is corrupted: its header is not valid");
  } catch (const Error& error) {
    throw error.within("cannot load " + in_quotes(path));
  }
}

}  // namespace ongrad
