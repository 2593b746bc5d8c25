// From a draft to a file.
#include <array>
#include <unordered_set>

#include "base/error.h"
#include "base/files.h"
#include "onnx/document.h"
#include "onnx/fields.h"
#include "onnx/half_rounding.h"
#include "onnx/stored_levels.h"
#include "onnx/tensor_codec.h"
#include "onnx/wire.h"
#include "ops/registry.h"

namespace ongrad::onnx {
namespace {

void write_element(std::string& message, uint32_t field, int64_t value) { write_integer(message, field, value); }
void write_element(std::string& message, uint32_t field, float value) { write_float(message, field, value); }
void write_element(std::string& message, uint32_t field, const std::string& value) {
  write_bytes(message, field, value);
}
void write_element(std::string&, uint32_t, const auto&) { fail(ErrorCode::kInternal, "an attribute has no value"); }

template <class T>
void write_element(std::string& message, uint32_t field, const std::vector<T>& list) {
  for (const T& value : list) write_element(message, field, value);
}

/// A node keeps its training form only if something reads an output that the inference form lacks.
NodeDraft saved_form_of(NodeDraft node, const std::unordered_set<std::string>& names_in_use) {
  const std::shared_ptr<const Schema> schema = operator_registry().find(node.type, node.domain);
  if (!schema) return node;
  const SavedForm& form = schema->saved_form;
  for (size_t i = form.most_outputs; i < node.outputs.size(); ++i) {
    if (!node.outputs[i].empty() && names_in_use.contains(node.outputs[i])) return node;
  }
  node.inputs.resize(std::min(node.inputs.size(), form.most_inputs));
  node.outputs.resize(std::min(node.outputs.size(), form.most_outputs));
  std::erase_if(node.attributes, [&](const AttributeDraft& attribute) {
    const AttributeSchema* declared = schema->attribute(attribute.name, newest_opset(node.domain));
    const auto* text = std::get_if<std::string>(&attribute.value);
    const bool is_idle_extension = declared != nullptr && declared->is_extension && text != nullptr &&
                                   *text == std::get<std::string>(declared->fallback);
    return attribute.name == form.dropped_attribute || is_idle_extension;
  });
  return node;
}

class Encoder {
 public:
  explicit Encoder(ExternalData* external) : external_(external) {}

  Rope model(const ModelDraft& model) {
    Rope message;
    message.end() = model.other_fields;
    GraphDraft settled = model.graph;
    visit_graphs(settled, [&](const GraphDraft& each) {
      visit_stored(each, [&](const std::string&, const TensorDraft& tensor) {
        rounds_stochastically_ |= needs_stochastic_rounding(tensor);
      });
    });
    settle_levels(settled);
    message.append_field(model_field::kGraph, graph(settled));
    for (const FunctionDraft& function : model.functions) {
      Rope body;
      body.end() = function.other_fields;
      append_nodes(body, function_field::kNode, function.nodes, function.outputs);
      message.append_field(model_field::kFunctions, std::move(body));
    }
    return message;
  }

 private:
  Rope tensor(const TensorDraft& tensor) const { return encode_tensor(tensor, rounds_stochastically_, external_); }

  Rope graph(const GraphDraft& graph) {
    Strings results;
    for (const PortDraft& output : graph.outputs) results.push_back(output.name);
    Rope message;
    append_nodes(message, graph_field::kNode, graph.nodes, results);
    for (const TensorDraft& each : graph.initializers) message.append_field(graph_field::kInitializer, tensor(each));
    for (const PortDraft& input : graph.inputs) write_bytes(message.end(), graph_field::kInput, input.encoded);
    for (const PortDraft& output : graph.outputs) write_bytes(message.end(), graph_field::kOutput, output.encoded);
    message.end() += graph.value_infos + graph.unparsed;
    return message;
  }

  void append_nodes(Rope& message, uint32_t field, const std::vector<NodeDraft>& all, const Strings& results) {
    std::unordered_set<std::string> in_use(results.begin(), results.end());
    for (const NodeDraft& each : all) {
      for (std::string& name : names_read_by(each)) in_use.insert(std::move(name));
    }
    for (const NodeDraft& each : all) message.append_field(field, node(saved_form_of(each, in_use)));
  }

  Rope node(const NodeDraft& node) {
    Rope message;
    write_element(message.end(), node_field::kInput, node.inputs);
    write_element(message.end(), node_field::kOutput, node.outputs);
    if (!node.name.empty()) write_bytes(message.end(), node_field::kName, node.name);
    write_bytes(message.end(), node_field::kOpType, node.type);
    for (const AttributeDraft& each : node.attributes) message.append_field(node_field::kAttribute, attribute(each));
    if (!node.domain.empty()) write_bytes(message.end(), node_field::kDomain, node.domain);
    if (!node.overload.empty()) write_bytes(message.end(), node_field::kOverload, node.overload);
    message.end() += node.unparsed;
    return message;
  }

  Rope attribute(const AttributeDraft& attribute) {
    Rope message;
    message.end() = attribute.encoded;
    if (!attribute.encoded.empty()) return message;
    using namespace attribute_field;  // NOLINT(*-using-namespace)
    constexpr std::array<uint32_t, std::variant_size_v<AttributeValue>> kFields{
        0, kInt, kFloat, kString, kTensor, kInts, kFloats, kStrings, kGraph};
    uint32_t field = kFields[attribute.value.index()];
    write_bytes(message.end(), kName, attribute.name);
    if (attribute.saves_tensor_as_floats) {
      const Tensor& list = attribute.tensor.value;
      write_element(message.end(), field = kFloats, Floats(list.data<float>(), list.data<float>() + list.count()));
    } else if (!attribute.graph.empty()) {
      message.append_field(field = kGraph, graph(attribute.graph[0]));
    } else if (field == 0) {
      message.append_field(field = kTensor, tensor(attribute.tensor));
    } else {
      std::visit([&](const auto& value) { write_element(message.end(), field, value); }, attribute.value);
    }
    write_integer(message.end(), kType, attribute_type_code(field));
    return message;
  }

  ExternalData* external_;
  bool rounds_stochastically_ = false;
};

uint64_t stored_bytes(const GraphDraft& graph) {
  uint64_t bytes = 0;
  const auto add = [&](const TensorDraft& tensor) {
    bytes += tensor.value ? ceil_div(tensor.value.count() * bits_of(tensor.dtype), 8) : 0;
  };
  visit_graphs(graph, [&](const GraphDraft& each) {
    for (const TensorDraft& tensor : each.initializers) add(tensor);
    for (const NodeDraft& node : each.nodes) {
      for (const AttributeDraft& attribute : node.attributes) add(attribute.tensor);
    }
  });
  return bytes;
}

}  // namespace

void require_no_data_file(const ModelDraft& draft, const std::string& path) {
  for (const std::string& data_file : draft.data_files) {
    require(!is_same_file(path, data_file), "cannot write ", in_quotes(path),
            ": it holds the external data of the file that the model was loaded from; save to another path");
  }
}

std::string encode_model(const ModelDraft& draft) {
  const uint64_t bytes = stored_bytes(draft.graph);
  require(bytes <= kMostInlineBytes, "the model stores ", bytes,
          " bytes, which is too much for one ONNX file; save it to a path");
  const Rope message = Encoder(nullptr).model(draft);
  std::string encoded;
  encoded.reserve(message.size());
  message([&](std::string_view piece) { encoded += piece; });
  return encoded;
}

void save_model(const ModelDraft& draft, const std::string& path, uint64_t inline_limit) {
  require_no_data_file(draft, path);
  if (stored_bytes(draft.graph) <= std::min(inline_limit, kMostInlineBytes))
    return write_file_atomically(path, Encoder(nullptr).model(draft));
  if (!is_same_file(path, draft.file)) require_no_data_file(draft, path + ".data");
  ExternalData data;
  Encoder(&data).model(draft);
  const auto main_file = [&](const std::string& location) {
    ExternalData again{location};
    return Encoder(&again).model(draft);
  };
  write_files_atomically(path, main_file, data.contents);
}

}  // namespace ongrad::onnx
