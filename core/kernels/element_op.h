// The element-wise operations, and their loops over contiguous elements.
#pragma once

#include <cstdint>

#include "base/dtype.h"

namespace ongrad {

enum class ElementOp {
  // One argument
  kCast,
  kNeg,
  kAbs,
  kSign,
  kFloor,
  kSqrt,
  kExp,
  kLog,
  kSigmoid,
  kTanh,
  kSin,
  kCos,
  kTan,
  kAsin,
  kAcos,
  kAtan,
  kSinh,
  kCosh,
  kAsinh,
  kAcosh,
  kAtanh,
  kErf,
  kGelu,
  kGeluSlope,  // its derivative
  kLog1p,
  kExpm1,
  kRound,  // ties to even
  kRelu,
  kNot,
  // Two
  kAdd,
  kSub,
  kMul,
  kDiv,
  kPow,
  kMax,
  kMin,
  kEqual,
  kLess,
  kLessEqual,
  kAnd,
  kOr,
  kRemainder,  // with the sign of a
  kBitAnd,
  kBitOr,
  kBitXor,
  kShiftLeft,
  kShiftRight,
  kGate,  // b <= 0 ? 0 : a
  // Three
  kMulAdd,       // a * b + c, rounded once where the processor can
  kExactMulAdd,  // a * b + c, rounded once on every processor
  kLerp,         // a + (b - a) * c
  kClamp,        // min(max(a, b), c)
  kSelect,       // a ? b : c
};

/// Arguments that the operation does not have are ignored. `out` may be one of the arguments.
using ElementLoop = void (*)(void* out, const void* a, const void* b, const void* c, int64_t count);

/// `argument` is the dtype of the last argument. Refuses dtypes that the operation is not defined on.
ElementLoop element_loop(ElementOp op, DType argument, DType result);

namespace reference {
ElementLoop element_loop(ElementOp op, DType argument);
ElementLoop cast_loop(DType from, DType to);
}  // namespace reference

namespace simd {
/// For float32. Null where there is no tuned loop.
ElementLoop element_loop(ElementOp op);
}  // namespace simd

}  // namespace ongrad
