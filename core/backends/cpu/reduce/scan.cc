#include "backends/cpu/reduce/scan.h"

#include <type_traits>

namespace ongrad {
namespace {

template <class T>
void scan_rows(const KernelCall& call, int64_t rows, int64_t size) {
  call.for_each_range(rows, size, [&](int64_t begin, int64_t end) {
    for (int64_t row = begin; row < end; ++row) {
      std::conditional_t<std::is_floating_point_v<T>, double, uint64_t> total = 0;
      for (int64_t i = row * size; i < (row + 1) * size; ++i)
        call.operand<T>(1)[i] = static_cast<T>(total += call.operand<T>(0)[i]);
    }
  });
}

}  // namespace

Kernel cumulative_sum_kernel(const Layout& x) {
  const auto loop = visit_dtype(x.dtype, []<class T>(T) { return scan_rows<T>; });
  const int64_t size = std::max<int64_t>(x.shape.back(), 1);
  return {[=, rows = x.count() / size](const KernelCall& call) { loop(call, rows, size); }};
}

}  // namespace ongrad
