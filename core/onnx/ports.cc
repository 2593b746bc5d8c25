#include "onnx/ports.h"

#include <algorithm>

#include "onnx/fields.h"
#include "onnx/wire.h"

namespace ongrad::onnx {
namespace {

Shape decode_shape(std::string_view message) {
  Shape shape;
  for (const Field& dim : fields_of(message)) {
    if (dim.number() != type_field::kDim) continue;
    shape.push_back(kUnknownDim);
    for (const Field& field : fields_of(dim.bytes())) {
      // Some writers mark a free dimension with 0 or -1.
      if (field.number() == type_field::kDimValue && field.integer() > 0) shape.back() = field.integer();
    }
  }
  return shape;
}

/// Steps into a sequence or an optional, if `type` is one.
bool unwrap(std::string_view& type, uint32_t container) {
  const std::string_view inner = nested(type, container);
  if (!inner.empty()) type = nested(inner, type_field::kElementType);
  return !inner.empty();
}

/// The message with `replacement` for the field that `path` leads to. The last step takes its `occurrence`.
std::string with_field(std::string_view message, std::span<const uint32_t> path, int64_t occurrence,
                       std::string_view replacement) {
  std::string changed;
  for (const Field& field : fields_of(message)) {
    if (field.number() == path[0] && path.size() > 1) {
      write_bytes(changed, path[0], with_field(field.bytes(), path.subspan(1), occurrence, replacement));
    } else if (field.number() == path[0] && occurrence-- == 0) {
      write_bytes(changed, path[0], replacement);
    } else {
      changed += field.encoded();
    }
  }
  return changed;
}

}  // namespace

DeclaredType type_of(const PortDraft& port) {
  std::string_view message = nested(port.encoded, value_info_field::kType);
  DeclaredType type;
  type.is_optional = unwrap(message, type_field::kOptionalType);
  type.is_sequence = unwrap(message, type_field::kSequenceType);
  if (type.is_sequence && !nested(message, type_field::kMapType).empty())
    return {DType::kFloat32, Shape(2, kUnknownDim)};
  const std::string_view map = nested(message, type_field::kMapType);
  for (const Field& field : fields_of(map)) {
    if (field.number() == type_field::kKeyType) type.key_dtype = static_cast<DType>(field.integer());
  }
  if (!map.empty()) message = nested(map, type_field::kValueType);
  for (const Field& field : fields_of(nested(message, type_field::kTensorType))) {
    if (field.number() == type_field::kElementType) type.dtype = static_cast<DType>(field.integer());
    if (field.number() == type_field::kShape && map.empty()) type.shape = decode_shape(field.bytes());
  }
  return type;
}

Strings dimension_symbols(const PortDraft& port) {
  const std::string_view type = nested(nested(port.encoded, value_info_field::kType), type_field::kTensorType);
  Strings symbols;
  for (const Field& dim : fields_of(nested(type, type_field::kShape))) {
    if (dim.number() == type_field::kDim) symbols.emplace_back(nested(dim.bytes(), type_field::kDimSymbol));
  }
  return symbols;
}

PortDraft port_of(const std::string& name, const DeclaredType& type) {
  std::string tensor_type;
  write_integer(tensor_type, type_field::kElementType, static_cast<int64_t>(type.dtype));
  if (type.shape) {
    std::string shape;
    for (const int64_t size : *type.shape) {
      std::string dim;
      if (size != kUnknownDim) write_integer(dim, type_field::kDimValue, size);
      write_bytes(shape, type_field::kDim, dim);
    }
    write_bytes(tensor_type, type_field::kShape, shape);
  }
  std::string message;
  write_bytes(message, type_field::kTensorType, tensor_type);
  PortDraft port{name, {}};
  write_bytes(port.encoded, value_info_field::kName, name);
  if (type.dtype != DType{}) write_bytes(port.encoded, value_info_field::kType, message);
  return port;
}

PortDraft port_of(const std::string& name, const PortDraft& other) {
  const std::vector<uint32_t> path{value_info_field::kName};
  return {name, with_field(other.encoded, path, 0, name)};
}

DeclaredType declared_type(const GraphDraft& graph, const std::string& name) {
  const auto port = std::ranges::find(graph.outputs, name, &PortDraft::name);
  if (port != graph.outputs.end()) return type_of(*port);
  for (const Field& field : fields_of(graph.value_infos)) {
    if (nested(field.bytes(), value_info_field::kName) == name) return type_of({name, std::string(field.bytes())});
  }
  return {};
}

void filter_value_infos(GraphDraft& graph, const std::function<bool(const std::string&)>& keeps) {
  std::string kept;
  for (const Field& field : fields_of(graph.value_infos)) {
    if (keeps(std::string(nested(field.bytes(), value_info_field::kName)))) kept += field.encoded();
  }
  graph.value_infos = std::move(kept);
}

void free_dimension(PortDraft& port, int64_t axis, std::string_view symbol) {
  const std::vector<uint32_t> path{value_info_field::kType, type_field::kTensorType, type_field::kShape,
                                   type_field::kDim};
  std::string dim;
  if (!symbol.empty()) write_bytes(dim, type_field::kDimSymbol, symbol);
  port.encoded = with_field(port.encoded, path, axis, dim);
}

}  // namespace ongrad::onnx
