// A whole LSTM or GRU in one kernel. Sequences do not depend on each other, so each thread takes some through every
// step, with no waiting, and the recurrent weights are packed once. All operands but those are contiguous.
#pragma once

#include "backends/cpu/kernel.h"
#include "base/layout.h"
#include "primitives/recurrence.h"

namespace ongrad {

/// Operands: the inputs' share of the gates [steps, batch, width], the weights [size, width], their bias [width], the
/// first output and memory [batch, size]; then outputs [steps, batch, size], the last memory, and [steps, batch, kept].
/// A GRU has no memory, and neither reads nor writes it.
Kernel recurrence_kernel(const Recurrence& recurrence, const Layout& weights);

/// Operands: the outputs, what was kept, the weights, the first output and memory, the gradients of the outputs and of
/// the last memory; then the gradients of the inputs' share, of the recurrent share (for an LSTM, which has the same
/// for both, an empty one), and of the first output and memory.
Kernel recurrence_gradient_kernel(const Recurrence& recurrence, const Layout& weights);

/// One sequence at one step.
struct CellStep {
  const float *from_input, *from_state;
  const float *last_output, *last_memory;
  float *output, *kept;
};

struct CellGradientStep {
  const float *kept, *last_output, *last_memory, *output_gradient;
  /// They come from the later step. The first leaves with all that is not through the recurrent product.
  float *carried_output, *carried_memory;
  float *input_gradient, *state_gradient;
};

struct CellLoops {
  void (*step)(const CellStep&, int64_t size);
  void (*gradient)(const CellGradientStep&, int64_t size);
};

namespace simd {
CellLoops cell_loops(CellKind kind);
}

}  // namespace ongrad
