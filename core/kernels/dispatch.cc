// Forwards each function of `simd` to the copy that was compiled for the active instruction set.
#include "kernels/columns.h"
#include "kernels/depthwise.h"
#include "kernels/element_op.h"
#include "kernels/isa.h"
#include "kernels/panel.h"
#include "kernels/pool.h"
#include "kernels/recurrence.h"
#include "kernels/reduce.h"
#include "kernels/rounding.h"
#include "kernels/rows.h"
#include "kernels/thin_product.h"
#include "kernels/transposition.h"
#include "kernels/winograd.h"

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
ONGRAD_DISPATCH(ReduceLoops, reduce_loops, (ReduceOp op), (op))
ONGRAD_DISPATCH(CenteredSumsLoop, centered_sums_loop, (), ())
ONGRAD_DISPATCH(AllFiniteLoop, all_finite_loop, (), ())
ONGRAD_DISPATCH(PanelLoops, panel_loops, (), ())
ONGRAD_DISPATCH(TransformLoop, transform_loop, (Transform transform), (transform))
ONGRAD_DISPATCH(TransposeLoop, transpose_loop, (), ())
ONGRAD_DISPATCH(ThinLoops, thin_loops, (), ())
ONGRAD_DISPATCH(DepthwiseLoops, depthwise_loops, (), ())
ONGRAD_DISPATCH(ColumnLoops, column_loops, (), ())
ONGRAD_DISPATCH(RowLoop, row_loop, (RowPass pass), (pass))
ONGRAD_DISPATCH(RoundingLoops, rounding_loops, (bool varies), (varies))
ONGRAD_DISPATCH(CellLoops, cell_loops, (CellKind kind), (kind))
ONGRAD_DISPATCH(PoolLoop, pool_loop, (PoolPass pass), (pass))

}  // namespace ongrad::simd
