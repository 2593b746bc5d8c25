#include <algorithm>
#include <map>
#include <queue>
#include <unordered_map>
#include <unordered_set>

#include "base/error.h"
#include "onnx/document.h"
#include "onnx/fields.h"
#include "onnx/node_codec.h"
#include "onnx/tensor_codec.h"
#include "onnx/wire.h"
#include "ops/registry.h"

namespace ongrad::onnx {
namespace {

Operation source_operation(Operation::Kind kind, const std::string& name) {
  require(!name.empty(), "an input or an initializer has no name");
  Operation operation;
  operation.kind = kind;
  operation.name = name;
  operation.output_names = {name};
  return operation;
}

Operation decode_initializer(std::string_view message, const std::string& path) {
  DecodedTensor decoded = decode_tensor(message, path);
  Operation operation = source_operation(Operation::Kind::kInitializer, decoded.name);
  operation.unparsed = std::move(decoded.unparsed);
  if (decoded.tensor) {
    operation.variable = std::make_shared<Variable>(decoded.name, std::move(decoded.tensor));
  } else {
    operation.unsupported = text_of(decoded.dtype, " is not supported");
  }
  return operation;
}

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

Operation decode_input(const std::string& name, std::string_view value_info) {
  Operation operation = source_operation(Operation::Kind::kInput, name);
  DeclaredType& type = operation.output_types.emplace_back();
  const std::string_view tensor_type = nested(nested(value_info, value_info_field::kType), type_field::kTensorType);
  for (const Field& field : fields_of(tensor_type)) {
    if (field.number() == type_field::kElementType) type.dtype = static_cast<DType>(field.integer());
    if (field.number() == type_field::kShape) type.shape = decode_shape(field.bytes());
  }
  if (!is_supported(type.dtype)) {
    operation.unsupported =
        tensor_type.empty() ? "only tensors are supported" : text_of(type.dtype, " is not supported");
  }
  return operation;
}

/// The file's order, except where a node comes before one that it needs.
std::vector<size_t> topological_order(const std::vector<DecodedNode>& nodes) {
  std::unordered_map<std::string_view, size_t> producers;
  for (size_t i = 0; i < nodes.size(); ++i) {
    for (const std::string& name : nodes[i].operation.output_names) {
      if (!name.empty()) producers.emplace(name, i);
    }
  }
  std::vector<std::vector<size_t>> consumers(nodes.size());
  std::vector<size_t> waiting_for(nodes.size());
  std::priority_queue<size_t, std::vector<size_t>, std::greater<>> ready;
  for (size_t i = 0; i < nodes.size(); ++i) {
    Strings needed = captured_names(nodes[i].operation);
    needed.insert(needed.end(), nodes[i].input_names.begin(), nodes[i].input_names.end());
    for (const std::string& name : needed) {
      const auto producer = producers.find(name);
      if (producer == producers.end()) continue;
      consumers[producer->second].push_back(i);
      ++waiting_for[i];
    }
    if (waiting_for[i] == 0) ready.push(i);
  }
  std::vector<size_t> order;
  while (!ready.empty()) {
    order.push_back(ready.top());
    ready.pop();
    for (const size_t consumer : consumers[order.back()]) {
      if (--waiting_for[consumer] == 0) ready.push(consumer);
    }
  }
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (waiting_for[i] > 0) fail(ErrorCode::kInvalidModel, nodes[i].operation.description(), " depends on a cycle");
  }
  return order;
}

/// PyTorch's exporter stores equal tensors once and copies them with Identity, so in a fresh BatchNorm the variance
/// is the scale and the mean is the bias. No one means to tie a statistic, so each such copy must stand alone.
/// Returns the names of the copies.
std::unordered_set<std::string> copies_of_statistics(const std::vector<DecodedNode>& nodes) {
  std::unordered_map<std::string, std::string> originals;
  for (const auto& [operation, inputs] : nodes) {
    const bool is_copy =
        operation.schema && operation.type == "Identity" && inputs.size() == 1 && operation.output_count() == 1;
    if (is_copy) originals[operation.output_names[0]] = inputs[0];
  }
  std::unordered_set<std::string> statistics;
  for (const auto& [operation, inputs] : nodes) {
    for (size_t i = 0; i < inputs.size(); ++i) {
      if (use_of(operation, i) == Use::kStatistic)
        statistics.insert(originals.contains(inputs[i]) ? originals[inputs[i]] : inputs[i]);
    }
  }
  std::unordered_set<std::string> copies;
  for (const auto& [copy, original] : originals) {
    if (statistics.contains(original)) copies.insert(copy);
  }
  return copies;
}

class Reader {
 public:
  explicit Reader(const std::string& path) : path_(path) { document_.graph = std::make_shared<Graph>(); }

  Document read(std::string_view bytes) && {
    require(!bytes.empty(), "it is empty");
    std::vector<Field> graph_fields;
    for (const Field& field : fields_of(bytes)) {
      if (field.number() == model_field::kGraph) {
        std::ranges::copy(fields_of(field.bytes()), std::back_inserter(graph_fields));
        continue;
      }
      if (field.number() == model_field::kOpsetImport) read_opset(field.bytes());
      document_.model_fields += field.encoded();
    }
    require(!graph_fields.empty() && !opsets_.empty(), "it is not an ONNX file, or it is cut off: it has no ",
            graph_fields.empty() ? "graph" : "opset");
    read_graph(graph_fields);
    return std::move(document_);
  }

 private:
  void read_opset(std::string_view message) {
    int& version = opsets_[domain_named(nested(message, opset_field::kDomain))];
    for (const Field& field : fields_of(message)) {
      if (field.number() == opset_field::kVersion)
        version = static_cast<int>(std::clamp<int64_t>(field.integer(), 0, 1 << 20));
    }
  }

  const Operation& add(Operation operation) {
    return *document_.operations.emplace_back(&document_.graph->add(std::move(operation)));
  }

  Output tensor_named(const std::string& name, const std::string& user) const {
    const Output tensor = document_.graph->find(name);
    if (!tensor) fail(ErrorCode::kInvalidModel, user, " needs the tensor ", in_quotes(name), ", which nothing makes");
    return tensor;
  }

  void read_graph(const std::vector<Field>& fields) {
    std::vector<DecodedNode> nodes;
    std::vector<Field> inputs;
    std::vector<std::string_view> outputs;
    for (const Field& field : fields) {
      switch (field.number()) {
        case graph_field::kNode:
          nodes.push_back(read_node(field.bytes()));
          break;
        case graph_field::kInitializer:
          add(decode_initializer(field.bytes(), path_));
          break;
        case graph_field::kInput:
          inputs.push_back(field);
          break;
        case graph_field::kOutput:
          outputs.push_back(field.bytes());
          break;
        case graph_field::kSparseInitializer:
          fail(ErrorCode::kUnsupported, "sparse initializers are not supported");
        default:
          document_.graph_fields += field.encoded();
      }
    }
    for (const Field& field : inputs) {
      const std::string name(nested(field.bytes(), value_info_field::kName));
      if (document_.graph->find(name)) {  // Older files list their initializers as inputs too.
        document_.graph_fields += field.encoded();
      } else {
        document_.inputs.push_back({add(decode_input(name, field.bytes())).output(), std::string(field.bytes())});
      }
    }
    separate_copies_ = copies_of_statistics(nodes);
    for (const size_t index : topological_order(nodes)) add_node(std::move(nodes[index]));
    require(!outputs.empty(), "its graph has no outputs");
    for (const std::string_view output : outputs) {
      const std::string name(nested(output, value_info_field::kName));
      document_.outputs.push_back({tensor_named(name, "an output"), std::string(output)});
    }
  }

  DecodedNode read_node(std::string_view message) const {
    DecodedNode node = decode_node(message, path_);
    const auto opset = opsets_.find(node.operation.domain);
    node.operation.opset = opset != opsets_.end() ? opset->second : 1;
    resolve_schema(node.operation);
    return node;
  }

  void add_node(DecodedNode node) {
    Operation& operation = node.operation;
    const std::string description = operation.description();
    for (const std::string& name : node.input_names)
      operation.inputs.push_back(name.empty() ? Output() : tensor_named(name, description));
    for (const std::string& name : captured_names(operation))
      operation.captures.push_back(tensor_named(name, description));
    const auto* value = find_attribute<Tensor>(operation.attributes, "value");
    if (operation.schema != nullptr && operation.type == "Constant" && value != nullptr &&
        operation.output_count() == 1) {
      operation.variable = std::make_shared<Variable>(operation.output_names[0], *value);  // They share the elements.
    }
    if (operation.output_count() == 1 && separate_copies_.contains(operation.output_names[0])) {
      const VariablePtr original = variable_behind(operation.inputs[0]);
      if (original) operation.variable = std::make_shared<Variable>(operation.output_names[0], original->value.clone());
    }
    add(std::move(operation));
  }

  const std::string& path_;
  Document document_;
  std::map<std::string, int> opsets_;
  std::unordered_set<std::string> separate_copies_;
};

}  // namespace

Document read_document(std::string_view bytes, const std::string& path) {
  try {
    return Reader(path).read(bytes);
  } catch (const Error& error) {
    const ErrorCode code = error.code() == ErrorCode::kInvalidArgument ? ErrorCode::kInvalidModel : error.code();
    fail(code, "cannot load ", path.empty() ? "the model from bytes" : in_quotes(path), ": ", error.what());
  }
}

}  // namespace ongrad::onnx
