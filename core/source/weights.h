// Telling a file's weights from its other stored tensors: by what recovery found, and otherwise by their use, their
// names and their values.
#pragma once

#include <string>
#include <vector>

#include "onnx/document.h"
#include "onnx/marks.h"

namespace ongrad {

struct StoredTensor {
  Output tensor;
  /// Why it does not train by default. Empty for a weight.
  std::string reason;
  /// The nodes that read it, directly or through Identity, also in subgraphs.
  std::vector<const Operation*> readers;
  bool is_statistic = false;
  /// Whether it is a running statistic that something else reads too, in a way that recovery could not split.
  bool is_merged_statistic = false;
  /// Whether it would be a weight, had the model no adapters.
  bool is_behind_adapters = false;
  /// Whether it was written in a model that this one is an edit of.
  bool changed_before = false;
  /// Whether only its name or its values say that it trains, or that it does not.
  bool is_guess = false;
  onnx::Mark mark = onnx::Mark::kNone;
  /// In the document's draft. Null for a tensor that is stored in a subgraph or an attribute.
  const onnx::Provenance* recovered = nullptr;

  const VariablePtr& variable() const { return tensor.operation->variable; }
  const onnx::Provenance& provenance() const;
  /// In the source model. It is the name, unless recovery has found another.
  const std::string& path() const { return provenance().paths.empty() ? tensor.name() : provenance().paths[0]; }
  /// Whether it is derived from another tensor, which trains for both.
  bool follows() const { return tensor.operation->follows_another(); }
  /// Whether it is a weight, or would be one if it did not follow another and the model had no adapters.
  bool is_parameter() const { return reason.empty() || is_behind_adapters; }
  bool is_weight() const { return reason.empty() && !follows(); }
  bool has_changed() const { return changed_before || variable()->version() > 0; }
  /// Whether it is a weight or a running statistic.
  bool may_change() const { return !variable()->is_constant && !is_behind_adapters && !follows(); }
};

/// In the file's order. Also marks the variables that never change as constant. A choice that was made
/// `earlier` for the same name stands.
std::vector<StoredTensor> classify_stored_tensors(const onnx::Document& document,
                                                  const std::vector<StoredTensor>& earlier);

}  // namespace ongrad
