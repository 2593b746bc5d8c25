// A file's messages as plain data, joined only by names. It is what gets saved, and what edits change.
// Each `unparsed` holds the fields that we do not read, which are written back as they were.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "graph/attribute.h"

namespace ongrad::onnx {

struct TensorDraft {
  std::string name;
  DType dtype{};  // the file's
  /// float32 for half precision, and none for a dtype that we do not have. A variable shares its elements.
  Tensor value = {};
  std::string unparsed = {};  // all of its fields if there is no value
  /// For quantized integers: what they stand for. Its variable then shares these elements instead.
  Tensor real = {};
};

struct NodeDraft;

/// An input or an output.
struct PortDraft {
  std::string name;
  std::string encoded;  // its ValueInfoProto
};

struct GraphDraft {
  std::vector<NodeDraft> nodes;
  std::vector<TensorDraft> initializers;
  std::vector<PortDraft> inputs, outputs;  // Older files list their initializers as inputs too.
  std::string value_infos;                 // the encoded types of other tensors
  std::string unparsed;
};

struct AttributeDraft {
  std::string name;
  AttributeValue value = {};  // none for a tensor or a graph
  std::string encoded = {};   // Unless it is empty, it is saved in place of all the rest.
  TensorDraft tensor = {};
  bool saves_tensor_as_floats = false;
  std::vector<GraphDraft> graph = {};  // none or one
  std::string reference = {};          // in a function: the attribute of the call that it stands for
};

struct NodeDraft {
  std::string type;
  Strings inputs, outputs;
  std::vector<AttributeDraft> attributes = {};
  std::string name = {}, domain = {}, overload = {};
  /// For an Identity that is a stored tensor of its own: that, and the one that it copies.
  TensorDraft own_copy = {};
  Tensor original = {};
  std::string unparsed = {};
};

using Opsets = std::map<std::string, int>;

struct FunctionDraft {
  std::string domain, name, overload;
  Strings inputs, outputs;
  std::vector<AttributeDraft> defaults;
  Opsets opsets;
  std::vector<NodeDraft> nodes;
  std::string other_fields;  // all but the nodes
};

struct ModelDraft {
  GraphDraft graph;
  Opsets opsets;
  std::vector<FunctionDraft> functions;
  std::string other_fields;  // all but the graph and the functions
};

inline bool calls(const NodeDraft& node, const FunctionDraft& function) {
  return function.name == node.type && function.domain == node.domain && function.overload == node.overload;
}

/// A Constant node that holds a tensor.
bool is_constant_node(const NodeDraft& node);
NodeDraft constant_node(const std::string& name, const Tensor& value, DType dtype = {});

/// Calls `visit(name, tensor)` for each initializer and Constant node of a GraphDraft, which may be const.
void visit_stored(auto& graph, const auto& visit) {
  for (auto& tensor : graph.initializers) visit(tensor.name, tensor);
  for (auto& node : graph.nodes) {
    if (is_constant_node(node)) visit(node.outputs[0], node.attributes[0].tensor);
  }
}

/// Visits the graph, and then its subgraphs at any depth.
void visit_graphs(GraphDraft& graph, const std::function<void(GraphDraft&)>& visit);

/// The names that a node takes from its graph, for itself or for its subgraphs.
Strings names_read_by(const NodeDraft& node);

/// Turns each Identity whose own copy has come to differ from its original into an initializer.
void settle_copies(GraphDraft& graph);

/// A draft that shares no elements with `draft`.
ModelDraft independent_copy(ModelDraft draft);

}  // namespace ongrad::onnx
