#include "onnx/tensor_codec.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>
#include <optional>

#include "base/bools.h"
#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/strings.h"
#include "onnx/fields.h"
#include "onnx/half_rounding.h"
#include "onnx/wire.h"
#include "primitives/checks.h"

namespace ongrad::onnx {
namespace {

/// Other tools read shapes, axes and scales only from the main file.
constexpr size_t kLeastExternalBytes = 1024;

/// The several ways in which a file may hold the elements.
struct Contents {
  std::optional<std::string_view> raw;
  std::string floats;
  std::vector<int64_t> integers;  // also the bits of half-precision numbers
  Strings strings;
  bool is_external = false;
  std::map<std::string_view, std::string_view> external;
};

void check_size(const TensorType& type, uint64_t bytes) {
  require(bytes == type.byte_size(), "it has ", bytes, " bytes of data; expected ", type.byte_size(), " for ", type);
}

uint64_t external_number(const Contents& contents, std::string_view key, uint64_t fallback) {
  const auto found = contents.external.find(key);
  if (found == contents.external.end()) return fallback;
  const std::string_view text = found->second;
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  require(error == std::errc() && end == text.data() + text.size(), "its external ", key, " is ", in_quotes(text),
          "; expected a number");
  return number;
}

Tensor read_external(const TensorType& type, const Contents& contents, DataFolder& folder) {
  require(contents.external.contains("location"), "its external data has no location");
  const std::string location(contents.external.at("location"));
  const std::string path = folder.resolve(location);
  const uint64_t offset = external_number(contents, "offset", 0);
  check_size(type, external_number(contents, "length", type.byte_size()));
  const uint64_t available = file_size(path);
  require(offset <= available && type.byte_size() <= available - offset, in_quotes(path), " is cut off: it has ",
          available, " bytes, and ", type.byte_size(), " are expected from offset ", offset);
  // Read and not mapped, since whatever later wrote to the file would change a mapped model.
  Tensor tensor = Tensor::uninitialized(type);
  read_file_range(path, offset, type.byte_size(), tensor.data());
  return tensor;
}

Tensor read_elements(const TensorType& type, const Contents& contents, DataFolder& folder) {
  require(is_known(type.shape), "its shape ", type.shape, " has a negative dimension");
  if (type.dtype == DType::kString) return tensor_of_strings(type.shape, contents.strings);
  if (contents.is_external) return read_external(type, contents, folder);
  if (contents.raw || type.dtype == DType::kFloat32 || type.dtype == DType::kFloat64) {
    const std::string_view bytes = contents.raw.value_or(contents.floats);
    check_size(type, bytes.size());
    return Tensor::copy_of(type, bytes.data());
  }
  check_size(type, contents.integers.size() * size_of(type.dtype));
  Tensor tensor = Tensor::uninitialized(type);
  visit_width(type.dtype, [&]<class T>(T) {
    std::ranges::transform(contents.integers, tensor.data<T>(),
                           [](int64_t integer) { return static_cast<T>(integer); });
  });
  return tensor;
}

/// The bytes that hold the elements of a sub-byte dtype, each from the lowest bits on.
TensorType packed_type(const TensorType& type) {
  require(is_known(type.shape), "its shape ", type.shape, " has a negative dimension");
  return {DType::kUInt8, {ceil_div(element_count(type.shape) * bits_of(type.dtype), 8)}};
}

Tensor unpacked(const TensorType& type, const Tensor& bytes) {
  const int bits = bits_of(type.dtype);
  const auto lowest = static_cast<int>(range_of(type.dtype).first);
  const Tensor tensor = Tensor::uninitialized(type);
  for (int64_t i = 0, count = tensor.count(); i < count; ++i) {
    const int shifted = bytes.data<uint8_t>()[i * bits / 8] >> (i * bits % 8);
    tensor.data<int8_t>()[i] = static_cast<int8_t>(((shifted - lowest) & ((1 << bits) - 1)) + lowest);
  }
  return tensor;
}

Tensor packed(const Tensor& tensor) {
  const int bits = bits_of(tensor.dtype());
  const Tensor bytes = Tensor::filled(packed_type(tensor.type()), 0);
  for (int64_t i = 0, count = tensor.count(); i < count; ++i)
    bytes.data<uint8_t>()[i * bits / 8] |= (tensor.data<uint8_t>()[i] & ((1 << bits) - 1)) << (i * bits % 8);
  return bytes;
}

/// Shape inference must read a list of sizes, however long it is.
bool belongs_outside(const Tensor& stored) {
  if (stored.dtype() == DType::kInt64 && stored.shape().size() == 1 && stored.count() <= kMaxOutputs) return false;
  return stored.byte_size() >= kLeastExternalBytes || (is_float(stored.dtype()) && stored.count() > 8);
}

Tensor in_file_dtype(const TensorDraft& tensor) {
  if (is_sub_byte(tensor.dtype)) return packed(tensor.value);
  constexpr float kFloat16Overflow = 65520;
  const std::span elements(
      tensor.value.data<float>(),
      tensor.dtype == DType::kFloat16 && tensor.value.dtype() == DType::kFloat32 ? tensor.value.count() : 0);
  const auto large =
      std::ranges::find_if(elements, [](float x) { return std::isfinite(x) && std::abs(x) >= kFloat16Overflow; });
  if (large != elements.end())
    fail(ErrorCode::kNotFinite, "the stored tensor ", in_quotes(tensor.name), " holds ", *large,
         ", which does not fit the file's float16");
  return converted(tensor.value, tensor.dtype);
}

void write_external(std::string& message, const Tensor& stored, ExternalData& external) {
  static constexpr std::array<char, kAlignment> kPadding{};
  const uint64_t offset = round_up(external.size, kAlignment);
  external.pieces.emplace_back(kPadding.data(), offset - external.size);
  external.pieces.emplace_back(external.held.emplace_back(stored).data<char>(), stored.byte_size());
  external.size = offset + stored.byte_size();
  for (const auto& [key, value] : {std::pair("location", external.location),
                                   {"offset", text_of(offset)},
                                   {"length", text_of(stored.byte_size())}}) {
    write_metadata(message, tensor_field::kExternalData, key, value);
  }
  write_integer(message, tensor_field::kDataLocation, 1);
}

}  // namespace

TensorDraft decode_tensor(std::string_view message, DataFolder& folder) {
  TensorDraft decoded;
  Shape shape;
  Contents contents;
  for (const Field& field : fields_of(message)) {
    switch (field.number()) {
      case tensor_field::kDims:
        field.append_to(shape);
        break;
      case tensor_field::kDataType:
        decoded.dtype = static_cast<DType>(field.integer());
        break;
      case tensor_field::kName:
        decoded.name = field.bytes();
        break;
      case tensor_field::kRawData:
        contents.raw = field.bytes();
        break;
      case tensor_field::kFloatData:
      case tensor_field::kDoubleData:
        contents.floats += field.fixed_width();
        break;
      case tensor_field::kInt32Data:
      case tensor_field::kInt64Data:
      case tensor_field::kUInt64Data:
        field.append_to(contents.integers);
        break;
      case tensor_field::kStringData:
        contents.strings.emplace_back(field.bytes());
        break;
      case tensor_field::kDataLocation:
        contents.is_external = field.integer() != 0;
        break;
      case tensor_field::kExternalData:
        contents.external[nested(field.bytes(), entry_field::kKey)] = nested(field.bytes(), entry_field::kValue);
        break;
      default:
        decoded.unparsed += field.encoded();
    }
  }
  try {
    if (is_supported(decoded.dtype)) {
      const TensorType type{decoded.dtype, shape};
      const Tensor elements = is_sub_byte(type.dtype)
                                  ? unpacked(type, read_elements(packed_type(type), contents, folder))
                                  : read_elements(type, contents, folder);
      for (uint8_t& flag : bool_bytes_of(elements)) flag = flag != 0 ? 1 : 0;
      decoded.value = converted(elements, computing_dtype(decoded.dtype));
      if (is_half(decoded.dtype)) decoded.loaded_sample = sample_of(decoded.value);
    } else {
      if (contents.is_external) fail_unsupported(decoded.dtype);  // Saving could not keep it.
      decoded.unparsed = message;
    }
  } catch (const Error& error) {
    throw error.within("the stored tensor " + in_quotes(decoded.name));
  }
  return decoded;
}

TensorDraft decode_sparse_tensor(std::string_view message, DataFolder& folder) {
  TensorDraft tensor = decode_tensor(nested(message, sparse_field::kValues), folder);
  const Tensor values = tensor.value;
  try {
    if (!values) fail_unsupported(tensor.dtype);
    Shape shape;
    for (const Field& field : fields_of(message)) {
      if (field.number() == sparse_field::kDims) field.append_to(shape);
    }
    tensor.value = Tensor::filled({values.dtype(), shape}, 0);
    // Each value has a flat position, or else a row of coordinates.
    const Tensor listed = decode_tensor(nested(message, sparse_field::kIndices), folder).value;
    const Ints indices = listed ? listed.to_ints() : Ints();
    const Shape extents = listed && listed.shape().size() == 2 ? shape : Shape{tensor.value.count()};
    require(std::ssize(indices) == values.count() * std::ssize(extents), "it has ", indices.size(), " indices for ",
            values.count(), " values");
    const size_t size = size_of(values.dtype());
    auto index = indices.begin();
    for (int64_t i = 0; i < values.count(); ++i) {
      int64_t position = 0;
      for (const int64_t extent : extents) {
        require(*index >= 0 && *index < extent, "its index ", *index, " is outside the shape ", shape);
        position = position * extent + *index++;
      }
      std::copy_n(values.data() + i * size, size, tensor.value.data() + position * size);
    }
  } catch (const Error& error) {
    throw error.within("the sparse tensor " + in_quotes(tensor.name));
  }
  if (is_half(tensor.dtype)) tensor.loaded_sample = sample_of(tensor.value);
  return tensor;
}

std::string encode_tensor(const TensorDraft& tensor, ExternalData* external) {
  if (!tensor.value) return tensor.unparsed;
  std::string message;
  for (const int64_t dim : tensor.value.shape()) write_integer(message, tensor_field::kDims, dim);
  write_integer(message, tensor_field::kDataType, static_cast<int64_t>(tensor.dtype));
  if (!tensor.name.empty()) write_bytes(message, tensor_field::kName, tensor.name);
  const Tensor stored = in_file_dtype(tensor);
  if (tensor.dtype == DType::kString) {
    for (const std::string& text : strings_of(stored)) write_bytes(message, tensor_field::kStringData, text);
  } else if (external != nullptr && belongs_outside(stored)) {
    write_external(message, stored, *external);
  } else {
    write_bytes(message, tensor_field::kRawData, {stored.data<char>(), stored.byte_size()});
  }
  return std::move(message) + tensor.unparsed;
}

}  // namespace ongrad::onnx
