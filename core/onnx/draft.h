// A file's messages as plain data, joined only by names. It is what gets saved, and what edits change.
// Each `unparsed` holds the fields that we do not read, which are written back as they were.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "graph/attribute.h"
#include "onnx/provenance.h"

namespace ongrad::onnx {

struct TensorDraft {
  std::string name;
  DType dtype{};  // the file's
  /// float32 for half precision, and none for a dtype that we do not have. A variable shares its elements.
  Tensor value = {};
  std::string unparsed = {};  // all of its fields if there is no value
  /// For quantized integers: what they stand for. Its variable then shares these elements instead.
  Tensor real = {};
  std::string real_parameters = {};  // the bytes of the scale and the zero point that `real` started from
  Provenance provenance = {};
  /// For half precision: a few of the elements that the file had.
  std::vector<float> loaded_sample = {};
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
  std::string unparsed = {};

  // What recovery has found.
  SourceMarks marks = {};
  bool is_recorded = false;      // whether the exporter's record tells what it did, so that nothing need be guessed
  bool was_folded = false;       // for a BatchNormalization that the file does not have
  std::string merged_with = {};  // for a node that the file shares with another module: the original's first output

  // While an edit has the branches of If nodes in the main graph. See model/branches.h.
  int branch = 0;                             // the one that it came from, or 0 for a new node
  int first_branch = 0;                       // for such an If: its then-branch, which its else-branch follows
  std::vector<AttributeDraft> branches = {};  // those two, with only their outputs left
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
  /// The names along the last axis of an input or an output, by its name.
  std::map<std::string, Strings> columns = {};
  /// The paths of the source model's parameters that the exporter left out.
  Strings lost_parameters = {};
  /// The real paths of a file with external data that it was loaded from, and of that data.
  std::string file = {};
  std::set<std::string> data_files = {};
  /// Such as "llama", if a file beside it said so. It is not saved.
  std::string architecture = {};
};

inline bool calls(const NodeDraft& node, const FunctionDraft& function) {
  return function.name == node.type && function.domain == node.domain && function.overload == node.overload;
}

/// The fallback also stands in for a value of another type.
template <class T>
T attribute_of(const NodeDraft& node, std::string_view name, T fallback) {
  for (const AttributeDraft& attribute : node.attributes) {
    if (attribute.name == name && std::holds_alternative<T>(attribute.value)) return std::get<T>(attribute.value);
  }
  return fallback;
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

/// Visits a GraphDraft, which may be const, and then its subgraphs at any depth.
void visit_graphs(auto& graph, const auto& visit) {
  visit(graph);
  for (auto& node : graph.nodes) {
    for (auto& attribute : node.attributes) {
      for (auto& inner : attribute.graph) visit_graphs(inner, visit);
    }
  }
}

/// The names that a node takes from its graph, for itself or for its subgraphs.
Strings names_read_by(const NodeDraft& node);

/// A tensor of its own for one that an exporter merged with `original`.
TensorDraft merged_copy(const TensorDraft& original, const std::string& name);

/// A draft that shares no elements with `draft`.
ModelDraft independent_copy(ModelDraft draft);

}  // namespace ongrad::onnx
