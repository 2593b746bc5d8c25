// What the fused Gemm shares with Gemm.
#pragma once

#include "graph/node.h"
#include "graph/schema.h"

namespace ongrad {

/// Adds Gemm's inputs, output and attributes.
SchemaBuilder& with_gemm_operands(SchemaBuilder&& schema);
Value lower_gemm(Node& node);

}  // namespace ongrad
