#include "backends/cpu/reduce/rows.h"

#include <array>

#include "backends/cpu/movement/copy.h"

namespace ongrad {
namespace {

Kernel across_kernel(RowPass pass, const Layout::Sizes& sizes, bool is_gradient) {
  constexpr int64_t kStrip = 256;
  Kernel kernel{[=, loop = simd::across_loop(pass)](const KernelCall& call) {
    const int64_t strips = ceil_div(sizes.inner, kStrip);
    call.for_each_range(sizes.outer * strips, sizes.extent * std::min(sizes.inner, kStrip),
                        [&](int64_t begin, int64_t end) {
                          for (int64_t i = begin; i < end; ++i) {
                            const int64_t column = i % strips * kStrip;
                            const int64_t at = i / strips * sizes.extent * sizes.inner + column;
                            loop(call.operand<float>(0) + at, call.operand<float>(1) + at,
                                 call.operand<float>(is_gradient ? 2 : 1) + at, sizes.extent, sizes.inner,
                                 std::min(kStrip, sizes.inner - column));
                          }
                        });
  }};
  kernel.overwrites = {{is_gradient ? size_t{1} : 0, 0}};
  return named("softmax", 5 * sizes.outer * sizes.extent * sizes.inner, std::move(kernel));
}

}  // namespace

Kernel row_kernel(RowPass pass, int64_t rows, int64_t columns, double epsilon) {
  const bool is_gradient = static_cast<int>(pass) % 2 == 1;
  Kernel kernel{[=, loop = simd::row_loop(pass)](const KernelCall& call) {
    call.for_each_range(rows, 2 * columns, [&](int64_t first, int64_t end) {
      loop(call.operands, first, end, columns, static_cast<float>(epsilon));
    });
  }};
  if (pass != RowPass::kTotals) kernel.overwrites = {{0, 0}};
  if (is_gradient && pass != RowPass::kTotalsGradient) kernel.overwrites.push_back({1, 0});
  return named(pass < RowPass::kStandardize ? "softmax" : "normalization", 5 * rows * columns, std::move(kernel));
}

Kernel softmax_kernel(RowPass pass, int64_t axis, const Layout& first, const Layout* dy) {
  const Layout::Sizes sizes = first.around(axis);
  Kernel kernel =
      sizes.inner == 1 ? row_kernel(pass, sizes.outer, sizes.extent) : across_kernel(pass, sizes, dy != nullptr);
  if (dy == nullptr || dy->permuted(first.axis_order()).is_contiguous()) return kernel;
  kernel.overwrites.clear();
  kernel.run = [run = kernel.run, copy = StridedCopy(*dy, first)](const KernelCall& call) {
    copy(call, call.operand<std::byte>(1), call.operand<std::byte>(2));
    const std::array operands{call.operands[0], call.operands[2], call.operands[2]};
    KernelCall in_place = call;
    in_place.operands = operands.data();
    run(in_place);
  };
  return kernel;
}

}  // namespace ongrad
