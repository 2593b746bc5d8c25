#include "backends/cpu/reduce/rows.h"

namespace ongrad {

Kernel row_kernel(RowPass pass, int64_t rows, int64_t columns, double epsilon) {
  const bool is_gradient = static_cast<int>(pass) % 2 == 1;
  Kernel kernel{[=, loop = simd::row_loop(pass)](const KernelCall& call) {
    call.for_each_range(rows, 2 * columns, [&](int64_t first, int64_t end) {
      loop(call.operands, first, end, columns, static_cast<float>(epsilon));
    });
  }};
  kernel.overwrites = {{0, 0}};
  if (is_gradient) kernel.overwrites.push_back({1, 0});
  return named(pass < RowPass::kStandardize ? "softmax" : "normalization", 5 * rows * columns, std::move(kernel));
}

}  // namespace ongrad
