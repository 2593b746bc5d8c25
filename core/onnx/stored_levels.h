// The integers that a quantized file stores train as the real numbers that they stand for, and are rounded when saved.
#pragma once

#include <unordered_map>

#include "onnx/draft.h"
#include "primitives/fake_quantize.h"

namespace ongrad::onnx {

using Grids = std::unordered_map<std::string, QuantizationGrid>;

/// Gives `real` values to each tensor that only a DequantizeLinear with a stored scale reads, and returns their grids.
Grids attach_real_values(GraphDraft& graph);
/// Replaces the integers of those tensors by their real values, rounded.
void settle_levels(GraphDraft& graph);

bool can_hold_levels(DType dtype);
QuantizationGrid all_levels_of(DType dtype);
/// As few bits as these integers use, so that training does not undo a choice such as reduce_range.
QuantizationGrid levels_used_by(const Tensor& integers);
/// In float32. The zero point may be none.
Tensor rounded_to_levels(const Tensor& real, const Tensor& scale, const Tensor& zero_point,
                         const QuantizationGrid& grid);

}  // namespace ongrad::onnx
