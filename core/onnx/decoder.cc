// From a file's bytes to a draft.
#include <algorithm>
#include <cstring>

#include "base/error.h"
#include "base/limits.h"
#include "base/system.h"
#include "onnx/document.h"
#include "onnx/fields.h"
#include "onnx/tensor_codec.h"
#include "onnx/wire.h"

namespace ongrad::onnx {
namespace {

/// "ai.onnx" and the empty string are one domain.
std::string domain_named(std::string_view name) { return std::string(name == "ai.onnx" ? "" : name); }

void decode_opset(std::string_view message, Opsets& opsets) {
  int& version = opsets[domain_named(nested(message, opset_field::kDomain))];
  for (const Field& field : fields_of(message)) {
    if (field.number() == opset_field::kVersion)
      version = static_cast<int>(std::clamp<int64_t>(field.integer(), 0, 1 << 20));
  }
}

/// `field` is the one that the attribute's type names.
AttributeValue plain_value(const std::vector<Field>& fields, uint32_t field) {
  using namespace attribute_field;  // NOLINT(*-using-namespace)
  Ints ints;
  std::string float_bytes;
  Strings strings;
  for (const Field& each : fields) {
    if (each.number() == kInt || each.number() == kInts) each.append_to(ints);
    if (each.number() == kFloat || each.number() == kFloats) float_bytes += each.fixed_width();
    if (each.number() == kString || each.number() == kStrings) strings.emplace_back(each.bytes());
  }
  Floats floats(float_bytes.size() / sizeof(float));
  if (!floats.empty()) std::memcpy(floats.data(), float_bytes.data(), floats.size() * sizeof(float));
  // A writer may leave out a scalar that is zero or empty.
  const auto last_of = []<class T>(const std::vector<T>& list) { return list.empty() ? T() : list.back(); };
  switch (field) {
    case kFloat:
      return last_of(floats);
    case kInt:
      return last_of(ints);
    case kString:
      return last_of(strings);
    case kFloats:
      return floats;
    case kInts:
      return ints;
    case kStrings:
      return strings;
    default:
      return {};
  }
}

class Decoder {
 public:
  explicit Decoder(TensorSource source) : source_(std::move(source)) {}

  ModelDraft model(std::string_view message) {
    require(!message.empty(), "it is empty");
    ModelDraft model;
    bool has_graph = false;
    for (const Field& field : fields_of(message)) {
      if (field.number() == model_field::kGraph) {
        has_graph |= !field.bytes().empty();
        read_graph(field.bytes(), model.graph);
      } else if (field.number() == model_field::kFunctions) {
        model.functions.push_back(function(field.bytes()));
      } else {
        if (field.number() == model_field::kOpsetImport) decode_opset(field.bytes(), model.opsets);
        model.other_fields += field.encoded();
      }
    }
    require(has_graph && !model.opsets.empty(), "it is not an ONNX file, or it is cut off: it has no ",
            has_graph ? "opset" : "graph");
    model.data_files = source_.folder.resolved();
    if (!model.data_files.empty()) model.file = source_.folder.real_model_path();
    return model;
  }

 private:
  std::vector<Field> with_nodes_counted(std::string_view message, uint32_t node_field) {
    std::vector<Field> fields = fields_of(message);
    nodes_ += std::ranges::count(fields, node_field, &Field::number);
    require_within(Limit::kNodes, nodes_, "its nodes");
    return fields;
  }

  void read_graph(std::string_view message, GraphDraft& graph) {
    require_within(Limit::kNesting, depth_++, "its subgraphs, within each other,");
    for (const Field& field : with_nodes_counted(message, graph_field::kNode)) {
      switch (field.number()) {
        case graph_field::kNode:
          graph.nodes.push_back(node(field.bytes()));
          break;
        case graph_field::kInitializer:
          graph.initializers.push_back(decode_tensor(field.bytes(), source_));
          break;
        case graph_field::kInput:
        case graph_field::kOutput:
          (field.number() == graph_field::kInput ? graph.inputs : graph.outputs)
              .push_back({std::string(nested(field.bytes(), value_info_field::kName)), std::string(field.bytes())});
          break;
        case graph_field::kValueInfo:
          graph.value_infos += field.encoded();
          break;
        case graph_field::kSparseInitializer:
          graph.initializers.push_back(decode_sparse_tensor(field.bytes(), source_));
          break;
        default:
          graph.unparsed += field.encoded();
      }
    }
    --depth_;
  }

  NodeDraft node(std::string_view message) {
    NodeDraft node;
    for (const Field& field : fields_of(message)) {
      switch (field.number()) {
        case node_field::kInput:
          node.inputs.emplace_back(field.bytes());
          break;
        case node_field::kOutput:
          node.outputs.emplace_back(field.bytes());
          break;
        case node_field::kName:
          node.name = field.bytes();
          break;
        case node_field::kOpType:
          node.type = field.bytes();
          break;
        case node_field::kDomain:
          node.domain = domain_named(field.bytes());
          break;
        case node_field::kOverload:
          node.overload = field.bytes();
          break;
        case node_field::kAttribute:
          node.attributes.push_back(attribute(field.bytes()));
          break;
        default:
          node.unparsed += field.encoded();
      }
    }
    return node;
  }

  AttributeDraft attribute(std::string_view message) {
    using namespace attribute_field;  // NOLINT(*-using-namespace)
    AttributeDraft attribute{std::string(nested(message, kName))};
    attribute.reference = nested(message, kReference);
    const std::vector<Field> fields = fields_of(message);
    uint32_t stated = 0;
    uint32_t implied = 0;  // The oldest files do not state it.
    for (const Field& field : fields) {
      if (field.number() == kType && field.integer() != 0) stated = field_of_attribute_type(field.integer());
      if (field.number() >= kFloat && field.number() <= kStrings) implied = field.number();
    }
    const uint32_t field = !attribute.reference.empty() ? 0 : stated != 0 ? stated : implied;
    // Tensors and graphs are encoded anew when saved, since they may have been trained, or come from another file.
    if (field == kTensor) {
      std::string whole;  // Protobuf merges a message that comes in parts.
      for (const Field& part : fields) whole += part.number() == kTensor ? part.bytes() : "";
      if (source_.may_discard) system::discard(message);
      attribute.tensor = decode_tensor(whole, source_);
    } else if (attribute.name == "sparse_value" && field != 0) {
      attribute = {"value"};
      attribute.tensor = decode_sparse_tensor(nested(message, kSparseTensor), source_);
    } else if (field == kGraph) {
      attribute.graph.emplace_back();
      for (const Field& part : fields) {
        if (part.number() == kGraph) read_graph(part.bytes(), attribute.graph[0]);
      }
    } else {
      attribute.value = plain_value(fields, field);
      attribute.encoded = message;
    }
    return attribute;
  }

  FunctionDraft function(std::string_view message) {
    using namespace function_field;  // NOLINT(*-using-namespace)
    FunctionDraft function;
    function.domain = domain_named(nested(message, kDomain));
    function.name = nested(message, kName);
    function.overload = nested(message, kOverload);
    for (const Field& field : with_nodes_counted(message, kNode)) {
      if (field.number() == kInput) function.inputs.emplace_back(field.bytes());
      if (field.number() == kOutput) function.outputs.emplace_back(field.bytes());
      if (field.number() == kDefault) function.defaults.push_back(attribute(field.bytes()));
      if (field.number() == kOpsetImport) decode_opset(field.bytes(), function.opsets);
      if (field.number() == kNode) {
        function.nodes.push_back(node(field.bytes()));
      } else {
        function.other_fields += field.encoded();
      }
    }
    return function;
  }

  TensorSource source_;
  int depth_ = 0;
  int64_t nodes_ = 0;
};

}  // namespace

ModelDraft decode_model(std::string_view bytes, const DataFolder& folder) { return Decoder({folder}).model(bytes); }

// NOLINTNEXTLINE(performance-unnecessary-value-param): it spoils the bytes
ModelDraft consume_model(std::string bytes, const DataFolder& folder) { return Decoder({folder, true}).model(bytes); }

}  // namespace ongrad::onnx
