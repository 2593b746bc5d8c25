// Rewrites a model for a later opset, for the edits whose new nodes need one.
#pragma once

#include <memory>

#include "model/model.h"

namespace ongrad {

// The first opsets that have what edits add.
inline constexpr int kOpsetWithBroadcasting = 7;
inline constexpr int kOpsetWithBroadcastingMax = 8;
inline constexpr int kOpsetWithIntegerConstants = 9;
inline constexpr int kOpsetWithRange = 11;
inline constexpr int kOpsetWithSizesAsInputs = 13;

/// A copy whose nodes are rewritten for `opset`, if that is later than its own. It is checked against the original.
std::shared_ptr<Model> at_opset(const Model& model, int opset);

/// The earliest opset, from 13 on, at which the model's nodes can stand as they are. At most its own.
int earliest_opset(const Model& model);

}  // namespace ongrad
