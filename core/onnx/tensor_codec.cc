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
#include "base/strings.h"
#include "onnx/fields.h"
#include "onnx/half_rounding.h"
#include "onnx/wire.h"
#include "program/checks.h"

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

Tensor in_file_dtype(const TensorDraft& tensor) {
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
      const Tensor elements = read_elements({decoded.dtype, shape}, contents, folder);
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

std::string encode_tensor(const TensorDraft& tensor, ExternalData* external) {
  if (!tensor.value) return tensor.unparsed;
  std::string message;
  for (const int64_t dim : tensor.value.shape()) write_integer(message, tensor_field::kDims, dim);
  write_integer(message, tensor_field::kDataType, static_cast<int64_t>(tensor.dtype));
  if (!tensor.name.empty()) write_bytes(message, tensor_field::kName, tensor.name);
  const Tensor stored = in_file_dtype(tensor);
  if (tensor.dtype == DType::kString) {
    for (const std::string& text : strings_of(stored)) write_bytes(message, tensor_field::kStringData, text);
  } else if (external != nullptr &&
             (stored.byte_size() >= kLeastExternalBytes || (is_float(tensor.dtype) && stored.count() > 8))) {
    write_external(message, stored, *external);
  } else {
    write_bytes(message, tensor_field::kRawData, {stored.data<char>(), stored.byte_size()});
  }
  return std::move(message) + tensor.unparsed;
}

}  // namespace ongrad::onnx
