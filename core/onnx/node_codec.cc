#include "onnx/node_codec.h"

#include <array>
#include <cstring>

#include "base/error.h"
#include "onnx/fields.h"
#include "onnx/tensor_codec.h"
#include "onnx/wire.h"

namespace ongrad::onnx {
namespace {

Floats floats_of(const std::string& bytes) {
  Floats floats(bytes.size() / sizeof(float));
  if (!floats.empty()) std::memcpy(floats.data(), bytes.data(), floats.size() * sizeof(float));
  return floats;
}

Attribute decode_attribute(std::string_view message, const std::string& model_path) {
  Attribute attribute{{}, {}, std::string(message)};
  int64_t type = 0;
  int64_t implied_type = 0;  // The oldest files do not state it.
  Ints ints;
  std::string floats;
  Strings strings;
  for (const Field& field : fields_of(message)) {
    if (field.number() >= attribute_field::kFloat && field.number() <= attribute_field::kStrings) {
      implied_type = attribute_type_code(field.number());
    }
    switch (field.number()) {
      case attribute_field::kName:
        attribute.name = field.bytes();
        break;
      case attribute_field::kType:
        type = field.integer();
        break;
      case attribute_field::kInt:
      case attribute_field::kInts:
        field.append_to(ints);
        break;
      case attribute_field::kFloat:
      case attribute_field::kFloats:
        floats += field.fixed_width();
        break;
      case attribute_field::kString:
      case attribute_field::kStrings:
        strings.emplace_back(field.bytes());
        break;
      default:
        break;
    }
  }
  // A writer may leave out a scalar that is zero or empty.
  const auto last_of = []<class T>(const std::vector<T>& list) { return list.empty() ? T() : list.back(); };
  switch (type != 0 ? type : implied_type) {
    case attribute_type_code(attribute_field::kFloat):
      attribute.value = last_of(floats_of(floats));
      break;
    case attribute_type_code(attribute_field::kInt):
      attribute.value = last_of(ints);
      break;
    case attribute_type_code(attribute_field::kString):
      attribute.value = last_of(strings);
      break;
    case attribute_type_code(attribute_field::kFloats):
      attribute.value = floats_of(floats);
      break;
    case attribute_type_code(attribute_field::kInts):
      attribute.value = ints;
      break;
    case attribute_type_code(attribute_field::kStrings):
      attribute.value = strings;
      break;
    case attribute_type_code(attribute_field::kTensor):
      // Encoded anew when saved, since it may be trained, or have come from another file.
      if (Tensor tensor = decode_tensor(nested(message, attribute_field::kTensor), model_path).tensor) {
        attribute = {attribute.name, std::move(tensor)};
      }
      break;
    default:
      break;
  }
  return attribute;
}

void write_element(std::string& message, uint32_t field, int64_t value) { write_integer(message, field, value); }
void write_element(std::string& message, uint32_t field, float value) { write_float(message, field, value); }
void write_element(std::string& message, uint32_t field, const std::string& value) {
  write_bytes(message, field, value);
}
void write_element(std::string& message, uint32_t field, const Tensor& value) {
  write_bytes(message, field, encode_tensor("", value));
}
void write_element(std::string&, uint32_t, std::monostate) { fail(ErrorCode::kInternal, "an attribute has no value"); }

template <class T>
void write_element(std::string& message, uint32_t field, const std::vector<T>& list) {
  for (const T& value : list) write_element(message, field, value);
}

std::string encode_attribute(const Attribute& attribute) {
  if (!attribute.encoded.empty()) return attribute.encoded;
  using namespace attribute_field;  // NOLINT(*-using-namespace)
  constexpr std::array<uint32_t, std::variant_size_v<AttributeValue>> kFields{0,       kInt,  kFloat,  kString,
                                                                              kTensor, kInts, kFloats, kStrings};
  const uint32_t field = kFields[attribute.value.index()];
  std::string message;
  write_bytes(message, kName, attribute.name);
  std::visit([&](const auto& value) { write_element(message, field, value); }, attribute.value);
  write_integer(message, kType, attribute_type_code(field));
  return message;
}

}  // namespace

DecodedNode decode_node(std::string_view message, const std::string& model_path) {
  DecodedNode node;
  Operation& operation = node.operation;
  for (const Field& field : fields_of(message)) {
    switch (field.number()) {
      case node_field::kInput:
        node.input_names.emplace_back(field.bytes());
        break;
      case node_field::kOutput:
        operation.output_names.emplace_back(field.bytes());
        break;
      case node_field::kName:
        operation.name = field.bytes();
        break;
      case node_field::kOpType:
        operation.type = field.bytes();
        break;
      case node_field::kDomain:
        operation.domain = domain_named(field.bytes());
        break;
      case node_field::kAttribute:
        operation.attributes.push_back(decode_attribute(field.bytes(), model_path));
        break;
      default:
        operation.unparsed += field.encoded();
    }
  }
  return node;
}

std::string encode_node(const Operation& operation) {
  std::string message;
  for (const Output input : operation.inputs) write_bytes(message, node_field::kInput, input ? input.name() : "");
  for (const std::string& name : operation.output_names) write_bytes(message, node_field::kOutput, name);
  if (!operation.name.empty()) write_bytes(message, node_field::kName, operation.name);
  write_bytes(message, node_field::kOpType, operation.type);
  for (const Attribute& attribute : operation.attributes)
    write_bytes(message, node_field::kAttribute, encode_attribute(attribute));
  if (!operation.domain.empty()) write_bytes(message, node_field::kDomain, operation.domain);
  return message + operation.unparsed;
}

}  // namespace ongrad::onnx
