#include "onnx/tensor_codec.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <optional>

#include "base/bools.h"
#include "base/casts.h"
#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/strings.h"
#include "base/system.h"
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

int8_t sub_byte_at(const uint8_t* bytes, int64_t position, int bits, int lowest) {
  const int shifted = bytes[position * bits / 8] >> (position * bits % 8);
  return static_cast<int8_t>(((shifted - lowest) & ((1 << bits) - 1)) + lowest);
}

Tensor from_sub_bytes(const TensorType& type, Tensor bytes) {
  const int bits = bits_of(type.dtype);
  const auto lowest = static_cast<int>(range_of(type.dtype).first);
  const auto whole = [=](const Tensor& compact) {
    const Tensor tensor = Tensor::uninitialized(type);
    for (int64_t i = 0, count = tensor.count(); i < count; ++i)
      tensor.data<int8_t>()[i] = sub_byte_at(compact.data<uint8_t>(), i, bits, lowest);
    return tensor;
  };
  const auto element = [=](const Tensor& compact, int64_t i) {
    return sub_byte_at(compact.data<uint8_t>(), i, bits, lowest);
  };
  return Tensor::deferred(type, std::move(bytes), {whole, element});
}

Tensor from_halves(const Tensor& halves) {
  const auto element = [widen = cast_loop(halves.dtype(), DType::kFloat32)](const Tensor& compact, int64_t i) {
    float number = 0;
    widen(&number, compact.data<uint16_t>() + i, nullptr, nullptr, 1);
    return number;
  };
  return Tensor::deferred({DType::kFloat32, halves.shape()}, halves,
                          {[](const Tensor& compact) { return converted(compact, DType::kFloat32); }, element});
}

Tensor value_of(const TensorType& type, const Contents& contents, DataFolder& folder) {
  Tensor value = read_elements(is_sub_byte(type.dtype) ? packed_type(type) : type, contents, folder);
  for (uint8_t& flag : bool_bytes_of(value)) flag = flag != 0 ? 1 : 0;
  if (type.dtype == DType::kString) return value;
  value = is_sub_byte(type.dtype) ? from_sub_bytes(type, value)
          : is_half(type.dtype)   ? from_halves(value)
                                  : Tensor::deferred(value);
  return type.shape.size() >= 2 && value.count() > 0 ? value : value.readable();
}

Tensor packed(const Tensor& tensor) {
  const int bits = bits_of(tensor.dtype());
  const Tensor bytes = Tensor::filled(packed_type(tensor.type()), 0);
  for (int64_t i = 0, count = tensor.count(); i < count; ++i)
    bytes.data<uint8_t>()[i * bits / 8] |= (tensor.data<uint8_t>()[i] & ((1 << bits) - 1)) << (i * bits % 8);
  return bytes;
}

/// Shape inference must read a list of sizes, however long it is.
bool belongs_outside(const TensorType& stored) {
  const int64_t count = element_count(stored.shape);
  if (stored.dtype == DType::kInt64 && stored.shape.size() == 1 && count <= kMaxOutputs) return false;
  return stored.byte_size() >= kLeastExternalBytes || (is_float(stored.dtype) && count > 8);
}

Tensor in_file_dtype(TensorDraft tensor, bool rounds_stochastically) {
  Tensor compact = tensor.value.compact();
  if (compact &&
      (compact.dtype() == tensor.dtype || (is_sub_byte(tensor.dtype) && tensor.value.dtype() == tensor.dtype)))
    return compact;
  tensor.value = tensor.value.readable();
  if (is_sub_byte(tensor.dtype)) return packed(tensor.value);
  if (rounds_stochastically && is_half(tensor.dtype) && tensor.value.dtype() == DType::kFloat32)
    tensor.value = rounded_stochastically(tensor.value, tensor.dtype);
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

void write_external(std::string& message, uint64_t size, std::function<Tensor()> make, ExternalData& external) {
  const uint64_t offset = round_up(external.contents.size(), kAlignment);
  external.contents.end().append(offset - external.contents.size(), '\0');
  external.contents.append(size, std::move(make));
  for (const auto& [key, value] :
       {std::pair("location", external.location), {"offset", text_of(offset)}, {"length", text_of(size)}}) {
    write_metadata(message, tensor_field::kExternalData, key, value);
  }
  write_integer(message, tensor_field::kDataLocation, 1);
}

}  // namespace

TensorDraft decode_tensor(std::string_view message, TensorSource& source) {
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
      decoded.value = value_of({decoded.dtype, shape}, contents, source.folder);
      if (source.may_discard) system::discard(message);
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

TensorDraft decode_sparse_tensor(std::string_view message, TensorSource& source) {
  TensorDraft tensor = decode_tensor(nested(message, sparse_field::kValues), source);
  const Tensor values = tensor.value;
  try {
    if (!values) fail_unsupported(tensor.dtype);
    Shape shape;
    for (const Field& field : fields_of(message)) {
      if (field.number() == sparse_field::kDims) field.append_to(shape);
    }
    tensor.value = Tensor::filled({values.dtype(), shape}, 0);
    // Each value has a flat position, or else a row of coordinates.
    const Tensor listed = decode_tensor(nested(message, sparse_field::kIndices), source).value;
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

Rope encode_tensor(const TensorDraft& tensor, bool rounds_stochastically, ExternalData* external) {
  Rope message;
  if (tensor.value) {
    const TensorType type{tensor.dtype, tensor.value.shape()};
    for (const int64_t dim : type.shape) write_integer(message.end(), tensor_field::kDims, dim);
    write_integer(message.end(), tensor_field::kDataType, static_cast<int64_t>(tensor.dtype));
    if (!tensor.name.empty()) write_bytes(message.end(), tensor_field::kName, tensor.name);
    const TensorType stored = is_sub_byte(type.dtype) ? packed_type(type) : type;
    const auto make = [=] { return in_file_dtype(tensor, rounds_stochastically); };
    if (tensor.dtype == DType::kString) {
      for (const std::string& text : strings_of(tensor.value))
        write_bytes(message.end(), tensor_field::kStringData, text);
    } else if (external != nullptr && belongs_outside(stored)) {
      write_external(message.end(), stored.byte_size(), make, *external);
    } else {
      write_length(message.end(), tensor_field::kRawData, stored.byte_size());
      message.append(stored.byte_size(), make);
    }
  }
  message.end() += tensor.unparsed;
  return message;
}

}  // namespace ongrad::onnx
