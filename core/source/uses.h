// What a file does with its stored tensors, in subgraphs and functions too.
#pragma once

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "onnx/document.h"

namespace ongrad {

/// Nodes that only rearrange a stored tensor are looked through.
struct Uses {
  Operations readers;  // the nodes that read the tensor itself
  bool is_live = false;
  bool reaches_an_output = false;  // along a path that has a gradient
  bool is_statistic = false;
  bool has_other_use = false;  // than as a statistic
  bool is_parameter = false;
  bool is_fixture = true;  // for every reader
  bool is_added = false;
  bool is_concatenated = false;
  bool is_bias = false;           // added to the result of a linear layer
  bool scales_or_shifts = false;  // other than within a normalization
  bool is_combined_whole = true;  // with the data, element by element, rather than looked up or multiplied as a matrix
  bool only_preprocesses = true;  // as in (x - mean) / std
  bool only_scales_an_input = true;  // as in x * scale + offset, with a layer after it
  bool only_makes_angles = false;
  bool dequantizes = false;  // as the scale or the zero point of integers that were cast to floats
};

class DataFlow {
 public:
  explicit DataFlow(const onnx::Document& document);

  Uses uses_of(const Operation& stored) const;

 private:
  struct Read {
    const Operation* reader;
    size_t input;  // past its inputs for an attribute that trains
  };

  void add(const Operation& operation);
  void follow_input(const Operation& operation);
  void follow_levels(const Operation& operation);
  bool passes_gradient(const Operation& operation, size_t input) const;
  bool dequantizes(const Read& read) const;
  const std::vector<Read>& reads_of(const Operation& operation) const;
  void note(const Read& read, Uses& uses) const;
  bool only_makes_angles(const Operation& stored) const;

  Operations in_order_;
  std::unordered_map<const Operation*, std::vector<Read>> reads_;
  std::unordered_set<const Operation*> results_, flowing_, preprocessing_;
  std::unordered_set<const Operation*> scaling_, before_a_layer_;
  /// Those that give quantized integers, and those that give such integers as floats that still lack their scale.
  std::unordered_set<const Operation*> quantized_, unscaled_;
};

}  // namespace ongrad
