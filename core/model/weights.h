// Telling a file's weights from its other stored tensors, by how they are used.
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
  /// Whether an exporter merged a running statistic with a tensor that has another use.
  bool is_merged_statistic = false;
  /// Whether it would be a weight, had the model no adapters.
  bool is_behind_adapters = false;
  /// Whether it was written in a model that this one is an edit of.
  bool changed_before = false;
  onnx::Mark mark = onnx::Mark::kNone;

  const VariablePtr& variable() const { return tensor.operation->variable; }
  bool is_weight() const { return reason.empty(); }
  bool has_changed() const { return changed_before || variable()->version > 0; }
  /// Whether it is a weight or a running statistic.
  bool may_change() const { return !variable()->is_constant && !is_behind_adapters; }
};

/// In the file's order. Also marks the variables that never change as constant. A choice that was made
/// `earlier` for the same name stands.
std::vector<StoredTensor> classify_stored_tensors(const onnx::Document& document,
                                                  const std::vector<StoredTensor>& earlier);

/// Whether all the elements are equal, as those of a fresh bias or scale are.
bool is_uniform(const Tensor& value);

}  // namespace ongrad
