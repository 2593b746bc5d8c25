// The processor's floating-point mode, which every thread sets alike while it computes.
#pragma once

#include <cstdint>

namespace ongrad {

/// While it lives, this thread rounds to nearest, masks floating-point traps and flushes denormals to zero.
/// Denormals slow some processors a hundredfold, and every thread must agree for the bits to be repeatable.
class ScopedFloatMode {
 public:
  /// Both round to nearest, and trap nothing. Kernels flush.
  enum class Kind { kFlushing, kStandard };

  explicit ScopedFloatMode(Kind kind = Kind::kFlushing);
  ~ScopedFloatMode();
  ScopedFloatMode(const ScopedFloatMode&) = delete;
  ScopedFloatMode& operator=(const ScopedFloatMode&) = delete;

 private:
  uint64_t saved_;
};

}  // namespace ongrad
