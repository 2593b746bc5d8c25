// What the way a model reads its inputs says about them: where the batch lies, and whether NaN is data.
#pragma once

#include <optional>

#include "model/model.h"

namespace ongrad {

/// For each input that leads to the steps or a state of a recurrent layer: the axis that the layer takes for the batch.
ByTensor<int64_t> recurrent_batch_axes(const Model& model);

/// The first input with two axes or more, or else the first with one. Settings such as a sample rate have fewer than
/// the data. None if there is no such input.
Output leading_input(const Model& model);

/// The size of the batch, if the file fixes it in the input of a recurrent layer, or in the leading input while it
/// names no free one.
std::optional<int64_t> fixed_batch_size(const Model& model);

/// All that a file says of where its batch lies, through its recurrent layers and the names of its dimensions.
struct BatchAxes {
  bool is_free = false;
  ByTensor<int64_t> of_inputs;  // of those that lead to a recurrent layer
  OutputSet shared;             // inputs that start with another axis of the data, as a mask [T, T] beside [N, T, C]
  bool is_time_first = false;   // in the leading input
  std::optional<int64_t> of_output;
};

BatchAxes batch_axes_of(const Model& model);

/// The size that the file declares along an axis of an input, or kUnknownDim. Nothing if it has no such axis.
std::optional<int64_t> declared_size(Output input, int64_t axis);

/// The inputs whose NaN reaches a node that handles it, such as an Imputer, before any layer.
OutputSet inputs_taking_nan(const Model& model);

}  // namespace ongrad
