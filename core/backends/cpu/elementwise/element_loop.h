// The loop of each element-wise operation, over contiguous elements.
#pragma once

#include <cstdint>

#include "base/casts.h"
#include "base/dtype.h"
#include "primitives/element_op.h"

namespace ongrad {

/// `argument` is the dtype of the last argument. Refuses dtypes that the operation is not defined on.
ElementLoop element_loop(ElementOp op, DType argument, DType result);

namespace reference {
ElementLoop element_loop(ElementOp op, DType argument);
}  // namespace reference

namespace simd {
/// For float32. Null where there is no tuned loop.
ElementLoop element_loop(ElementOp op);
}  // namespace simd

}  // namespace ongrad
