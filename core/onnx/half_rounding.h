// Half-precision weights train in float32. Rounding them to nearest on saving would undo updates that are smaller than
// the gap between two half-precision numbers, so such a model is rounded stochastically, which keeps them on average.
#pragma once

#include <vector>

#include "onnx/draft.h"

namespace ongrad::onnx {

/// A few elements of a float32 tensor, by which to tell later how it has moved.
std::vector<float> sample_of(const Tensor& value);

/// Whether rounding to nearest would lose much of how some half-precision tensor has moved since it was loaded.
bool needs_stochastic_rounding(const TensorDraft& tensor);

/// In float32. Equal elements round alike, so tied and merged tensors stay equal.
Tensor rounded_stochastically(const Tensor& value, DType half);

}  // namespace ongrad::onnx
