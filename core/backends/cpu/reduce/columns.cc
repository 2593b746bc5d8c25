#include "backends/cpu/reduce/columns.h"

#include <array>

#include "backends/cpu/reduce/reduce.h"

namespace ongrad {
namespace {

using BlockOperands = std::array<float*, 8>;

/// The first `whole` operands have every row, and those up to `inputs` one for each image.
BlockOperands operands_from(void* const* all, const GatedColumns& shape, size_t whole, size_t inputs, int64_t row) {
  BlockOperands operands{};
  for (size_t i = 0; i < inputs; ++i)
    operands[i] = static_cast<float*>(all[i]) + (i < whole ? row : row / shape.rows) * shape.columns;
  return operands;
}

void run_block(ColumnLoop loop, const GatedColumns& shape, const BlockOperands& operands, int64_t rows) {
  loop({operands.data(), rows, shape.columns, static_cast<float>(shape.gate.low), static_cast<float>(shape.gate.high)});
}

Kernel sums_kernel(const GatedColumns& shape, size_t whole, size_t inputs, ColumnLoop loop) {
  const auto sum_rows = [=](void* const* all, int64_t first, int64_t end, float* sums, float* products) {
    BlockOperands operands = operands_from(all, shape, whole, inputs, first);
    std::tie(operands[inputs], operands[inputs + 1]) = std::pair(sums, products);
    run_block(loop, shape, operands, end - first);
  };
  return column_sums_kernel(shape.images, shape.rows, shape.columns, inputs, sum_rows);
}

}  // namespace

Kernel centered_sums_kernel(const GatedColumns& shape) {
  return sums_kernel(shape, 1, 2, simd::column_loops(shape.gate.kind).centered_sums);
}

Kernel gated_sums_kernel(const GatedColumns& shape) {
  return sums_kernel(shape, 2, 5, simd::column_loops(shape.gate.kind).gated_sums);
}

Kernel gated_gradient_kernel(const GatedColumns& shape) {
  Kernel kernel{[shape, loop = simd::column_loops(shape.gate.kind).gated_gradient](const KernelCall& call) {
    call.for_each_range(shape.images * shape.rows, shape.columns, [&](int64_t first, int64_t end) {
      for (int64_t next = 0; first < end; first = next) {
        next = std::min(end, round_up(first + 1, shape.rows));
        BlockOperands operands = operands_from(call.operands, shape, 2, 7, first);
        operands[7] = call.operand<float>(7) + first * shape.columns;
        run_block(loop, shape, operands, next - first);
      }
    });
  }};
  kernel.overwrites = {{0, 0}, {1, 0}};
  return named("normalization", 8 * shape.images * shape.rows * shape.columns, std::move(kernel));
}

}  // namespace ongrad
