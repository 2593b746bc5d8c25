// What ONNX Runtime's fused layers share with their quantized forms.
#pragma once

#include "graph/schema.h"

namespace ongrad {

/// Adds the attributes of com.microsoft's Attention.
SchemaBuilder with_packed_attention(SchemaBuilder schema);
/// From the queries, keys and values side by side. The mask and the bias may be none.
Value packed_attention(const Node& node, Value projected, Value mask, Value bias);

/// From a mask of ONNX Runtime's, bools of [batch, 1, 1 or queries, keys].
Value keys_allowed(Value mask, int64_t batch, int64_t keys);

struct Embeddings {
  Value words, positions, segments;  // The last is none unless input 1 has the segments' ids.
  Value gamma, beta;
};

/// Input 0 has the ids, and input 7 any mask. The positions' ids may be none.
Values embed_and_normalize(const Node& node, const Embeddings& tables, Value position_ids);

}  // namespace ongrad
