// What the integer and deformable convolutions share with Conv.
#pragma once

#include "graph/node.h"
#include "graph/schema.h"

namespace ongrad {

/// Adds dilations, group and kernel_shape.
SchemaBuilder& with_filter(SchemaBuilder& schema);

/// Checks w [a, b, kernel...] against x, and returns the kernel's shape.
Shape kernel_of(const Node& node, Value x, Value w);

/// Conv with the node's attributes. The bias may be none.
Value convolution(const Node& node, Value x, Value w, Value bias);

}  // namespace ongrad
