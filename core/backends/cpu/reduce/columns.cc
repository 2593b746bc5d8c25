#include "backends/cpu/reduce/columns.h"

#include "backends/cpu/reduce/reduce.h"

namespace ongrad {

Kernel gated_sums_kernel(const GatedColumns& shape) {
  const auto sum_rows = [shape, loop = simd::column_loops().sums](void* const* operands, int64_t first, int64_t end,
                                                                  void* sums, void* products) {
    loop(shape, operands, first, end, static_cast<float*>(sums), static_cast<float*>(products));
  };
  return column_sums_kernel(DType::kFloat32, shape.rows, shape.columns, 5, sum_rows);
}

Kernel gated_gradient_kernel(const GatedColumns& shape) {
  Kernel kernel{[shape, loop = simd::column_loops().gradient](const KernelCall& call) {
    call.for_each_range(shape.rows, shape.columns,
                        [&](int64_t first, int64_t end) { loop(shape, call.operands, first, end); });
  }};
  kernel.overwrites = {{0, 0}, {1, 0}};
  return named("normalization", 8 * shape.rows * shape.columns, std::move(kernel));
}

}  // namespace ongrad
