// A whole LSTM or GRU layer as one primitive. Layers that a back end has no kernel for are unrolled.
#pragma once

#include <functional>

#include "primitives/differentiate.h"
#include "program/value.h"

namespace ongrad {

/// With ONNX's default activations and order of gates. The GRU's reset gate applies after its recurrent product.
enum class CellKind { kLstm, kGru };

struct Recurrence {
  CellKind kind;
  int64_t steps, batch, size;
  bool is_reversed;

  bool operator==(const Recurrence&) const = default;
  int64_t width() const { return (kind == CellKind::kLstm ? 4 : 3) * size; }
  /// What a step keeps for its gradient: the gates, and an LSTM's memory or the recurrent part of a GRU's candidate.
  int64_t kept() const { return width() + size; }
};

/// From the outputs, what was kept, the weights, the first output and memory, and the gradients of the outputs and of
/// the last memory. Gives the gradients of the gates' two shares, and of the first output and memory.
struct BackwardSweep {
  Recurrence recurrence;

  TensorTypes infer(const Values& inputs) const;
};

/// From the forward sweep's inputs, the gradients of its two results, its outputs and what it kept.
struct SweepGradient {
  Recurrence recurrence;
  Formula unrolled;

  TensorTypes infer(const Values& inputs) const;
  Values decompose(const Values& in) const;
  void vjp(Backward& backward) const;
};

/// All the steps of a layer, from the inputs' share of the gates [steps, batch, width], the weights [size, width],
/// their bias, and the first output and memory. Gives the outputs, the last memory, and what the gradient needs.
/// `unrolled` gives the first two from plain primitives, for second derivatives.
struct ForwardSweep {
  Recurrence recurrence;
  Formula unrolled;

  TensorTypes infer(const Values& inputs) const;
  void vjp(Backward& backward) const;
};

}  // namespace ongrad
