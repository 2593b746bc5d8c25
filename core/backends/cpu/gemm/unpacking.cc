#include "backends/cpu/gemm/unpacking.h"

namespace ongrad {

Kernel unpack_kernel(const Unpack& unpack, int64_t rows) {
  return named("unpack", 0, {[unpack, rows, widen = simd::unpack_loop()](const KernelCall& call) {
                 const Packing& packing = unpack.packing;
                 const PackedOperands operands(packing, call, 0, 1);
                 const int64_t* picked = unpack.picks_rows ? call.operand<int64_t>(packing.operand_count()) : nullptr;
                 auto* result = call.operand<float>(packing.operand_count() + (unpack.picks_rows ? 1 : 0));
                 call.for_each_range(rows, packing.columns, [&](int64_t begin, int64_t end) {
                   for (int64_t row = begin; row < end; ++row)
                     widen(packing, operands, {picked != nullptr ? picked[row] : row, 1, 0, packing.columns},
                           result + row * packing.columns);
                 });
               }});
}

}  // namespace ongrad
