// A fixed linear map along one axis, such as that of resizing or of mirrored padding. Its gradient is one too.
#pragma once

#include <memory>
#include <vector>

#include "program/value.h"

namespace ongrad {

/// The result at `target` gets `weight` times the input at `source`.
struct ResamplingTerm {
  int64_t target, source;
  float weight;
};

/// A plan keeps the terms, so with more of them, as for a long signal, a gather is better.
inline constexpr int64_t kMostResamplingTerms = 1 << 13;

/// For float32. The axis gets the size `size`.
Value resample(Value x, int64_t axis, int64_t size, std::vector<ResamplingTerm> terms);

// The primitives.

struct Resample {
  int64_t axis, size;
  std::shared_ptr<const std::vector<ResamplingTerm>> terms;  // by ascending target

  TensorType infer(const Values& inputs) const;
  Value decompose(const Values& inputs) const;
  void vjp(Backward& backward) const;
};

}  // namespace ongrad
