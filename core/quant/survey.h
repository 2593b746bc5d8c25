// What quantization needs to know about a model's main graph.
#pragma once

#include <optional>
#include <vector>

#include "model/model.h"

namespace ongrad::quant {

/// One input of a node. It is past the inputs for what a subgraph reads, and has no node for an output of the model.
struct Edge {
  const Operation* node = nullptr;
  size_t input = 0;

  explicit operator bool() const { return node != nullptr; }
  bool operator==(const Edge&) const = default;
  Output tensor() const { return node->inputs[input]; }
};

/// A convolution or a matrix product of data and float32 weights.
struct Layer {
  Edge data, weights;
  std::optional<int64_t> axis;  // of the weights, if it has one for the output's channels
  Edge bias;                    // one number for each channel, perhaps of an Add that follows

  const Operation& node() const { return *data.node; }
  Output result() const { return (bias ? bias.node : data.node)->output(); }
};

class Survey {
 public:
  explicit Survey(const Model& model);

  /// The supported nodes that the outputs need, in order.
  const Operations& nodes() const { return nodes_; }
  /// Whether it follows from stored tensors alone.
  bool is_constant(Output tensor) const { return tensor && sources_[tensor.operation->id] == Source::kStored; }
  /// Whether it depends on the values of the inputs, and not only on their shapes.
  bool is_data(Output tensor) const { return tensor && sources_[tensor.operation->id] == Source::kData; }
  /// Of a constant. It may share the model's elements.
  Tensor value_of(Output tensor) const;

  const std::vector<Edge>& readers(Output tensor) const;
  /// None unless there is just one, and that is an input of a node.
  Edge only_reader(Output tensor) const;
  /// Whether a constant is worth storing in 8 bits. It must be float32, and neither follow from a formula, as a Fourier
  /// basis does, nor be computed from so few numbers that the file would grow.
  bool holds_weights(Output tensor) const;

  std::optional<Layer> layer_at(const Operation& node) const;

 private:
  enum class Source { kStored, kShapes, kData };

  Source source_of(const Operation& node) const;
  Edge bias_of(const Operation& node, int64_t channels) const;

  const Model& model_;
  Operations nodes_;
  std::vector<Source> sources_;
  ByTensor<std::vector<Edge>> readers_;
};

bool is_product(const Operation& node);
inline bool is_recurrent(const Operation& node) {
  return node.domain.empty() && node.is_one_of({"GRU", "LSTM", "RNN"});
}
bool is_average(const Operation& node);
inline bool is_plain_max_pool(const Operation& node) { return node.type == "MaxPool" && node.output_count() == 1; }
/// The outputs that hold only elements of the first input, or zeros, and so lie on any grid that it lies on.
Outputs outputs_on_same_grid(const Operation& node);

int64_t integer_of(const Operation& node, std::string_view attribute);
double number_of(const Operation& node, std::string_view attribute);
/// None if the node does not have it.
inline Output input_of(const Operation& node, size_t index) {
  return index < node.inputs.size() ? node.inputs[index] : Output();
}

/// Of a float32 tensor.
inline std::span<float> floats_of(const Tensor& tensor) { return {tensor.data<float>(), tensor.byte_size() / 4}; }
bool is_finite(const Tensor& floats);

}  // namespace ongrad::quant
