// ONNX-level operations. They are only ever added, each after its inputs, and live as long as their graph.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/checked_mutex.h"
#include "graph/attribute.h"
#include "graph/source_marks.h"
#include "program/variable.h"

namespace ongrad {

struct Operation;
struct Schema;

/// What is known about a tensor before a run.
struct DeclaredType {
  DType dtype{};
  std::optional<Shape> shape;  // none if even the rank is unknown
  Tensor value = {};           // if it is a constant that is at hand
  // Only for the inputs and outputs of a file. The rest then describes the items.
  bool is_sequence = false, is_optional = false;
  DType key_dtype{};  // of a map
};

void append_text(std::string& text, const DeclaredType& type);

/// One result of an operation. With no operation, it is an optional input that was left out.
struct Output {
  const Operation* operation = nullptr;
  int index = 0;

  explicit operator bool() const { return operation != nullptr; }
  bool operator==(const Output&) const = default;
  /// The tensor's name in a file.
  const std::string& name() const;
  const DeclaredType& type() const;
};

using Outputs = std::vector<Output>;
using Operations = std::vector<const Operation*>;

struct Operation {
  enum class Kind { kNode, kInput, kInitializer };

  Kind kind = Kind::kNode;
  int id = 0;  // its position in the graph
  std::string name;
  std::string domain;  // empty for ONNX's own
  std::string type;
  int opset = 0;
  std::shared_ptr<const Schema> schema;  // null for inputs, initializers and unsupported nodes
  /// Why it cannot run, or empty.
  std::string unsupported;

  Outputs inputs;
  /// Tensors that it uses other than as inputs: what its subgraphs read, or what a Gradient node differentiates.
  Outputs captures;
  /// Operations that must run before it.
  Operations control_inputs;
  Strings output_names;  // empty for an output that was left out
  /// One for each output of an input or of a built operation. The nodes of a file have none.
  std::vector<DeclaredType> output_types;
  Attributes attributes;
  VariablePtr variable;  // of an initializer, or of a file's Constant node
  /// For an input of a subgraph: the tensor of the enclosing graph that it is, if it is always one.
  Output stands_for;
  /// For such an input, and for an Identity node: the tensor behind them all. Adding it to a graph sets this.
  Output origin;
  /// For an If whose branches an edit has moved into its own graph. Its inputs are the condition and then the results
  /// of both branches, and only those of the branch that is taken are traced.
  bool is_flat_if = false;
  /// For a node that rounds the float twin of stored integers: the file's own node, which serves while they are frozen.
  std::shared_ptr<const Operation> on_integers;
  /// For the BatchNormalization or the Dropout of a layer, which is live only in a run that trains.
  bool follows_run = false;
  SourceMarks marks;
  /// For an initializer: how it follows from the one tensor that it captures.
  Derivation derivation = Derivation::kNone;

  /// A derived tensor stands alone once something is assigned to it. Until then, its variable may be out of date.
  bool follows_another() const { return derivation != Derivation::kNone && variable->version() == 0; }
  Output output(int index = 0) const { return {this, index}; }
  int output_count() const { return static_cast<int>(output_names.size()); }
  bool is_one_of(std::initializer_list<std::string_view> types) const;
  /// "node 'fc1' (Gemm)" or "input 'x'"
  std::string description() const;
};

/// Orders the tensors of one graph.
struct ByPosition {
  bool operator()(Output a, Output b) const {
    return std::pair(a.operation->id, a.index) < std::pair(b.operation->id, b.index);
  }
};

template <class T>
using ByTensor = std::map<Output, T, ByPosition>;
using OutputSet = std::set<Output, ByPosition>;

class Graph {
 public:
  using Lock = std::unique_lock<CheckedMutex>;

  /// Refuses an output name that is taken.
  const Operation& add(Operation operation);

  const std::deque<Operation>& operations() const { return operations_; }
  /// None if there is no such tensor.
  Output find(const std::string& name) const;

  /// For the newest operation, whose maker knows more of its shape than inference has found.
  void declare_shape(Output output, Shape shape) {
    operations_[output.operation->id].output_types[output.index].shape = std::move(shape);
  }

  /// Takes back the operations from `count` on, after a call that was adding them has failed.
  void truncate(size_t count);

  /// Marks, by id, the operations that `outputs` and `targets` need, going no further back than the tensors in `given`.
  std::vector<bool> upstream_of(const Outputs& outputs, const Operations& targets = {}, const Outputs& given = {},
                                bool enters_branches = true) const;

  /// Held by whoever uses the graph or its variables, so calls from several threads take turns.
  [[nodiscard]] Lock lock() const { return Lock(mutex_); }
  /// Of both graphs, which may be one.
  [[nodiscard]] std::pair<Lock, Lock> lock_with(const Graph& other) const;

 private:
  std::deque<Operation> operations_;
  std::unordered_map<std::string, Output> tensors_;
  mutable CheckedMutex mutex_;
};

/// A branch, a loop's body, or one call's copy of a local function.
struct Subgraph {
  Graph graph;
  Outputs inputs, outputs;
  std::vector<DeclaredType> output_types;
};

/// Visits the operations inside its subgraphs, at any depth, and then the operation itself.
void visit_nested(const Operation& operation, const std::function<void(const Operation&)>& visit);

/// The tensor that `output` is, behind any Identity nodes and borders of subgraphs.
Output origin_of(Output output);
/// The stored tensor that it is. Null if it is computed.
VariablePtr variable_behind(Output output);

}  // namespace ongrad
