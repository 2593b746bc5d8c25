// The operations that an Elementwise primitive can be.
#pragma once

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
  kSilu,
  kSiluSlope,
  kHardSwish,
  kHardSwishSlope,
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

}  // namespace ongrad
