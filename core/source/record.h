// The record that PyTorch's default exporter (dynamo=True) leaves in a file's metadata: which tensors were parameters
// and buffers, what each node read before the exporter optimized the graph, and what each constant was folded from.
// It is text from a stranger's file, so its readers check it against the graph.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "onnx/draft.h"

namespace ongrad::source {

/// A parameter, a buffer, or a tensor that a module holds as a plain attribute.
struct StateEntry {
  std::string path;
  bool is_parameter;
};

/// An argument of an FX node: a literal such as "1e-05", a reference such as "%linear_3", or a list of either.
struct FxArgument {
  std::string text;
  Strings references;  // without the % sign

  bool is_reference() const { return text.starts_with('%') && references.size() == 1; }
  std::optional<double> number() const;
};

/// The PyTorch operator that one or several ONNX nodes came from.
struct FxNode {
  std::string name;
  std::string op;  // "linear" for torch.ops.aten.linear.default
  std::vector<FxArgument> arguments;
  std::string module;

  /// A literal "None" if there are fewer.
  const FxArgument& argument(size_t index) const;
  bool refers_to(const std::string& reference) const;
  bool is_batch_norm() const { return op.find("batch_norm") != std::string::npos; }
};

class Record {
 public:
  /// Nothing if the file has none, or one that is cut off or malformed.
  static std::optional<Record> of(const onnx::ModelDraft& draft);

  const std::vector<StateEntry>& state() const { return state_; }
  // Each gives null if the record does not have it.
  const StateEntry* entry_at(const std::string& path) const;
  const StateEntry* entry_referred_to(const std::string& placeholder) const;
  const FxNode* fx_node(const onnx::NodeDraft& node) const;
  /// The names of the tensors that the exporter computed a stored tensor from.
  const Strings* folded_from(const std::string& tensor) const;

 private:
  bool read_signature(std::string_view text);
  void add_entry(std::string_view placeholder, std::string_view kind, std::string_view path);

  std::vector<StateEntry> state_;
  std::unordered_map<std::string, size_t> by_path_, by_placeholder_;
  std::unordered_map<std::string, FxNode> fx_nodes_;  // by the ONNX node's first output
  std::unordered_map<std::string, Strings> folded_from_;
};

}  // namespace ongrad::source
