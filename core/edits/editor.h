// Changes a copy of a model's draft, and links that into a new model. Every edit uses it.
#pragma once

#include <memory>
#include <unordered_map>
#include <unordered_set>

#include "model/model.h"
#include "onnx/marks.h"

namespace ongrad {

/// Changes the main graph of a model's draft, and makes a new model of it. That takes over the stored tensors, so the
/// source must be a copy that nobody else has.
class Editor {
 public:
  explicit Editor(const Model& source);

  onnx::ModelDraft& draft() { return draft_; }
  onnx::GraphDraft& graph() { return draft_.graph; }
  int opset() const { return source_.opset(); }
  /// Raises the declared version of each of these domains to at least that. It changes no node.
  void require_opsets(const onnx::Opsets& opsets);
  /// Undeclares the domains, other than ONNX's own, that no node is of.
  void drop_unused_opsets();
  /// Runtimes take no initializer for a constant that is listed as an input. This leaves only the settings of a file
  /// that lists some of its initializers, and so means them to be fed.
  void unlist_initializers();

  /// `wanted`, or else the first of wanted_1, wanted_2... that no graph of the file has. It is taken from then on.
  std::string free_name(const std::string& wanted);

  /// An initializer or a Constant node.
  onnx::TensorDraft& stored(const std::string& name);
  /// Empty for a tensor that the main graph does not store.
  onnx::Provenance provenance_of(const std::string& name) const;
  void remove_stored(const std::string& name);

  /// The node of the source that makes this tensor. Adding a node moves it.
  onnx::NodeDraft& node_that_made(const std::string& name);

  /// Drops all that these tensors do not need, and the outputs. That frees the names.
  void keep_only_what_makes(const Strings& names);
  /// Drops what the source's outputs needed, and no longer do.
  void drop_what_is_no_longer_needed();

  void add_initializer(onnx::TensorDraft tensor);
  /// It finds its own place in the order.
  void add_node(onnx::NodeDraft node) { draft_.graph.nodes.push_back(std::move(node)); }
  /// These return the name of the new tensor.
  std::string add_constant(const std::string& wanted, const Tensor& value);
  std::string add_constant(const std::string& wanted, DType dtype, double number);
  std::string add_weight(const std::string& wanted, DType dtype, const Tensor& value, onnx::Mark mark);
  /// The axes are an input or an attribute, as the opset wants.
  std::string add_with_axes(const std::string& type, const std::string& input, const Ints& axes,
                            std::vector<onnx::AttributeDraft> attributes = {});
  std::string add(const std::string& type, Strings inputs, std::vector<onnx::AttributeDraft> attributes = {});

  /// Renames the output of the node that was added last, and returns the name that it got.
  std::string name_last_result(const std::string& wanted);

  std::shared_ptr<Model> finish() &&;
  /// Drops all that these do not need. New ones are declared as trial inputs show, or else as `fallback`.
  std::shared_ptr<Model> finish_with_outputs(const Strings& names, const DeclaredType& fallback = {}) &&;

 private:
  void collect_names();
  void keep(Strings names, bool keeps_inputs);

  const Model& source_;
  onnx::ModelDraft draft_;
  std::unordered_set<std::string> names_;
  std::unordered_map<std::string, size_t> positions_;  // of the nodes, by their outputs
  std::unordered_map<std::string, int> suffixes_;      // the last one tried for each name
};

/// Uniform within 1 / sqrt(inputs) of zero, as PyTorch starts a linear layer.
Tensor initial_weights(DType dtype, const Shape& shape, int64_t inputs, uint64_t key);

}  // namespace ongrad
