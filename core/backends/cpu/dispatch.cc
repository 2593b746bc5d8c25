// Forwards each function of `simd` to the copy that was compiled for the active instruction set.
#include "backends/cpu/conv/depthwise.h"
#include "backends/cpu/conv/pool.h"
#include "backends/cpu/conv/winograd.h"
#include "backends/cpu/elementwise/element_loop.h"
#include "backends/cpu/elementwise/noise.h"
#include "backends/cpu/elementwise/rounding.h"
#include "backends/cpu/gemm/panel.h"
#include "backends/cpu/gemm/thin_product.h"
#include "backends/cpu/gemm/unpacking.h"
#include "backends/cpu/isa.h"
#include "backends/cpu/movement/resampling.h"
#include "backends/cpu/movement/transposition.h"
#include "backends/cpu/recurrence/recurrence.h"
#include "backends/cpu/reduce/columns.h"
#include "backends/cpu/reduce/reduce.h"
#include "backends/cpu/reduce/rows.h"

// clang-format off
#if defined(__x86_64__)
#define ONGRAD_DISPATCH(Result, function, parameters, arguments)     \
  namespace sse { Result function parameters; }                      \
  namespace avx2 { Result function parameters; }                     \
  namespace avx512 { Result function parameters; }                   \
  Result function parameters {                                       \
    if (active_isa() == Isa::kAvx512) return avx512::function arguments; \
    if (active_isa() == Isa::kAvx2) return avx2::function arguments; \
    return sse::function arguments;                                  \
  }
#else
#define ONGRAD_DISPATCH(Result, function, parameters, arguments) \
  namespace neon { Result function parameters; }                 \
  Result function parameters { return neon::function arguments; }
#endif
// clang-format on

namespace ongrad::simd {

ONGRAD_DISPATCH(ElementLoop, element_loop, (ElementOp op), (op))
ONGRAD_DISPATCH(NoiseLoops, noise_loops, (), ())
ONGRAD_DISPATCH(ReduceLoops, reduce_loops, (ReduceOp op), (op))
ONGRAD_DISPATCH(ResamplingLoop, resampling_loop, (), ())
ONGRAD_DISPATCH(AllFiniteLoop, all_finite_loop, (), ())
ONGRAD_DISPATCH(PanelLoops, panel_loops, (), ())
ONGRAD_DISPATCH(PairedLoops, paired_loops, (bool is_emulated), (is_emulated))
ONGRAD_DISPATCH(TransformLoop, transform_loop, (Transform transform, int64_t side), (transform, side))
ONGRAD_DISPATCH(TransposeLoop, transpose_loop, (), ())
ONGRAD_DISPATCH(ThinLoops, thin_loops, (), ())
ONGRAD_DISPATCH(UnpackLoop, unpack_loop, (), ())
ONGRAD_DISPATCH(DepthwiseLoops, depthwise_loops, (), ())
ONGRAD_DISPATCH(ColumnLoops, column_loops, (Gate::Kind kind), (kind))
ONGRAD_DISPATCH(RowLoop, row_loop, (RowPass pass), (pass))
ONGRAD_DISPATCH(AcrossLoop, across_loop, (RowPass pass), (pass))
ONGRAD_DISPATCH(RoundingLoops, rounding_loops, (bool varies), (varies))
ONGRAD_DISPATCH(CellLoops, cell_loops, (CellKind kind), (kind))
ONGRAD_DISPATCH(PoolLoop, pool_loop, (PoolPass pass), (pass))

}  // namespace ongrad::simd
