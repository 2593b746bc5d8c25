#pragma once

#include "base/layout.h"
#include "program/differentiate.h"

namespace ongrad {

/// The primitive behind `watch`. Its result never counts as static, or a rewrite could take its number for granted and
/// lose its gradient.
struct Watch {
  TensorType infer(const Values& inputs) const { return inputs[0].type(); }
  Layout view(const Layout& input, const TensorType&) const { return input; }
  void vjp(Backward& backward) const { backward.add(0, backward.gradient()); }
};

}  // namespace ongrad
