#include "backends/cpu/gemm/panel.h"

#include "backends/cpu/isa.h"

namespace ongrad {

std::optional<PairedLoops> paired_loops_for(DType precision, int64_t depth) {
  constexpr int64_t kLeastDepth = 16;
  if (precision != DType::kBFloat16 || depth < kLeastDepth || bfloat16_support() == Support::kNone) return std::nullopt;
  return simd::paired_loops(bfloat16_support() == Support::kEmulated);
}

PanelLoops panel_loops_for(DType precision, int64_t depth) {
  PanelLoops loops = simd::panel_loops();
  if (const std::optional<PairedLoops> paired = paired_loops_for(precision, depth))
    loops.multiply = paired->round_and_multiply;
  return loops;
}

}  // namespace ongrad
