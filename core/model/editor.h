#pragma once

#include <memory>
#include <unordered_map>
#include <unordered_set>

#include "model/model.h"

namespace ongrad {

/// Changes the main graph of a model's draft, and makes a new model of it. That takes over the stored tensors, so the
/// source must be a copy that nobody else has.
class Editor {
 public:
  explicit Editor(const Model& source);

  onnx::GraphDraft& graph() { return draft_.graph; }

  /// `wanted`, or else the first of wanted_1, wanted_2... that no graph of the file has. It is taken from then on.
  std::string free_name(const std::string& wanted);

  /// An initializer or a Constant node.
  const onnx::TensorDraft& stored(const std::string& name) const;
  void remove_stored(const std::string& name);

  void add_initializer(onnx::TensorDraft tensor);
  /// It finds its own place in the order.
  void add_node(onnx::NodeDraft node) { draft_.graph.nodes.push_back(std::move(node)); }
  /// These return the name of the new tensor.
  std::string add_constant(const std::string& wanted, const Tensor& value);
  std::string add(const std::string& type, Strings inputs, std::vector<onnx::AttributeDraft> attributes = {});

  std::shared_ptr<Model> finish() &&;

 private:
  const Model& source_;
  onnx::ModelDraft draft_;
  std::unordered_set<std::string> names_;
  std::unordered_map<std::string, int> suffixes_;  // the last one tried for each name
};

}  // namespace ongrad
