// What an operation meant in the model that was exported, where ONNX has no way to say it. core/source finds these.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ongrad {

struct SourceMarks {
  /// The inputs to which no gradient flows back, as after PyTorch's `detach`.
  std::vector<int64_t> detached_inputs = {};
  /// For a Gather: the row of its table that gets no gradient, as for an embedding's `padding_idx`.
  std::optional<int64_t> padding_row = {};
  /// For a node that applies a drop mask: the input that it passes on unchanged when dropout is off.
  std::optional<size_t> input_without_dropout = {};
  /// For a BatchNormalization that has never seen data. Unless told otherwise, training uses the batch's statistics.
  bool is_untrained_batch_norm = false;
  /// Whether the file only suggests these, and does not prove them.
  bool is_guess = false;
  /// The path of the module that the node came from, such as "encoder.layer.0.output".
  std::string module = {};
};

/// How a stored tensor follows from a parameter. Exporters precompute such tensors, and they must not train apart.
enum class Derivation { kNone, kTranspose, kRepeatRows, kExp, kNegatedExp };

}  // namespace ongrad
