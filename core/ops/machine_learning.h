// What the operators of ai.onnx.ml share.
#pragma once

#include <string_view>

#include "graph/schema.h"

namespace ongrad {

inline constexpr TypeRule kClassLabels{"labels", dtype_bits({DType::kInt64, DType::kString})};

/// Input 0 as a matrix of this dtype. A list is one row.
Value feature_rows(const Node& node, DType dtype);

/// The attribute "classlabels_strings", or else the one of integers.
Tensor class_labels(const Node& node, std::string_view integers);

/// In the order of the attribute's choices, and of TreeEnsemble's codes.
enum class PostTransform { kNone, kSoftmax, kLogistic, kSoftmaxOfNonzeros, kProbit };

SchemaBuilder with_post_transform(SchemaBuilder schema);
PostTransform post_transform_of(const Node& node);
/// Of a matrix of scores.
Value transformed(Value scores, PostTransform transform);

}  // namespace ongrad
