// Looking things up in a draft, and changing it, in constant time for each step.
#pragma once

#include <deque>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "onnx/draft.h"

namespace ongrad::source {

using onnx::NodeDraft;
using onnx::TensorDraft;

/// One input of a node.
struct Read {
  NodeDraft* node;
  size_t input;
};

/// The draft has not been linked, so it may have cycles, and nodes with any number of inputs and outputs.
class DraftIndex {
 public:
  explicit DraftIndex(onnx::ModelDraft& draft);

  onnx::ModelDraft& draft() const { return draft_; }
  /// Those of the main graph, and then those of its subgraphs.
  const std::vector<NodeDraft*>& nodes() const { return nodes_; }
  bool is_in_main_graph(const NodeDraft& node) const;

  /// An initializer of the main graph that has a value. Null for any other name.
  TensorDraft* initializer(const std::string& name) const;
  /// The same, if it holds floats.
  TensorDraft* float_initializer(const std::string& name) const;
  /// The value of an initializer or a Constant node, also behind Identity. None for any other name.
  Tensor constant(const std::string& name) const;
  /// Null if no node makes it, or if several subgraphs have that name.
  NodeDraft* producer(const std::string& name) const;
  /// The same, if the node is of one of these types of ONNX's own, and has at least that many inputs.
  NodeDraft* producer(const std::string& name, std::initializer_list<std::string_view> types, size_t inputs) const;
  const std::vector<Read>& reads(const std::string& name) const;
  /// Whether a graph gives it as an output.
  bool is_result(const std::string& name) const { return results_.contains(name); }

  /// `wanted`, or else the first of wanted_1, wanted_2... that is free. It is taken from then on.
  std::string free_name(const std::string& wanted);

  // `initializer` finds an added tensor at once. All other lookups see changes only after `commit`.
  TensorDraft& add_initializer(TensorDraft tensor);
  void insert_after(const NodeDraft& earlier, NodeDraft node);
  void remove(const NodeDraft& node);
  void rewire(Read read, const std::string& name);
  /// Invalidates every pointer, if anything has changed.
  void commit();

 private:
  struct Entry {
    TensorDraft* initializer = nullptr;
    NodeDraft* producer = nullptr;
    int definitions = 0;
    std::vector<Read> reads = {};
  };

  void build();
  const Entry& entry(const std::string& name) const;

  onnx::ModelDraft& draft_;
  std::vector<NodeDraft*> nodes_;
  std::unordered_map<std::string, Entry> entries_;
  std::unordered_set<std::string> results_;
  std::unordered_map<std::string, int> suffixes_;  // the last one tried for each name
  std::deque<TensorDraft> added_;
  std::unordered_map<const NodeDraft*, std::vector<NodeDraft>> inserted_;
  std::unordered_set<const NodeDraft*> removed_;
  bool is_rewired_ = false;
};

/// Whether it is one of these operators of ONNX's own, with at least that many inputs and an output.
bool is_node(const NodeDraft& node, std::initializer_list<std::string_view> types, size_t inputs = 1);
/// Empty if the node does not have it.
const std::string& input_name(const NodeDraft& node, size_t input);

}  // namespace ongrad::source
