#include "backends/cpu/movement/indexing.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ongrad {
namespace {

template <class T>
void gather(const RowLookup& lookup, const KernelCall& call) {
  const T* table = call.operand<T>(0);
  const int64_t* indices = call.operand<int64_t>(1);
  call.for_each_range(lookup.outer * lookup.count, lookup.inner, [&](int64_t begin, int64_t end) {
    for (int64_t row = begin; row < end; ++row) {
      const int64_t source = row / lookup.count * lookup.extent + indices[row % lookup.count];
      std::copy_n(table + source * lookup.inner, lookup.inner, call.operand<T>(2) + row * lookup.inner);
    }
  });
}

template <class T>
T combined(Combine mode, T old, T given) {
  using Wrapping = std::conditional_t<std::is_floating_point_v<T>, T, uint64_t>;
  if (mode == Combine::kAdd) return static_cast<T>(static_cast<Wrapping>(old) + static_cast<Wrapping>(given));
  if (mode == Combine::kMultiply) return static_cast<T>(static_cast<Wrapping>(old) * static_cast<Wrapping>(given));
  const bool wins =
      mode == Combine::kReplace || std::isnan(given) || (mode == Combine::kMax ? old < given : given < old);
  return wins ? given : old;
}

template <class T, Combine kMode>
void scatter(const RowLookup& lookup, const KernelCall& call) {
  // Indices may repeat, so threads divide the columns and never the rows.
  constexpr int64_t kColumns = 64;
  const int64_t strips = ceil_div(lookup.inner, kColumns);
  const int64_t* indices = call.operand<int64_t>(1);
  const int64_t cost = lookup.count * std::min(kColumns, lookup.inner);
  call.for_each_range(lookup.outer * strips, cost, [&](int64_t begin, int64_t end) {
    for (int64_t strip = begin; strip < end; ++strip) {
      const int64_t outer = strip / strips;
      const int64_t first = strip % strips * kColumns;
      const int64_t width = std::min(kColumns, lookup.inner - first);
      for (int64_t i = 0; i < lookup.count; ++i) {
        const T* from = call.operand<T>(2) + (outer * lookup.count + i) * lookup.inner + first;
        T* to = call.operand<T>(3) + (outer * lookup.extent + indices[i]) * lookup.inner + first;
        for (int64_t j = 0; j < width; ++j) to[j] = combined(kMode, to[j], from[j]);
      }
    }
  });
}

auto scatter_loop(DType dtype, Combine mode) {
  if (mode == Combine::kReplace) return visit_width(dtype, []<class T>(T) { return scatter<T, Combine::kReplace>; });
  return visit_dtype(dtype, [&]<class T>(T) {
    if (mode == Combine::kAdd) return scatter<T, Combine::kAdd>;
    if (mode == Combine::kMultiply) return scatter<T, Combine::kMultiply>;
    return mode == Combine::kMax ? scatter<T, Combine::kMax> : scatter<T, Combine::kMin>;
  });
}

}  // namespace

Kernel gather_kernel(const RowLookup& lookup) {
  const auto loop = visit_width(lookup.dtype, []<class T>(T) { return gather<T>; });
  return named("gather", 0, {[=](const KernelCall& call) { loop(lookup, call); }});
}

Kernel scatter_kernel(const RowLookup& lookup, const Layout& base, Combine mode) {
  const auto loop = scatter_loop(lookup.dtype, mode);
  Kernel kernel{[=, keep = StridedCopy(base, Layout::row_major({base.dtype, base.shape}))](const KernelCall& call) {
    if (call.operands[0] != call.operands[3]) keep(call, call.operand<std::byte>(0), call.operand<std::byte>(3));
    loop(lookup, call);
  }};
  if (base.is_contiguous()) kernel.overwrites = {{0, 0}};
  return named("scatter", lookup.outer * lookup.count * lookup.inner, kernel);
}

Kernel first_occurrence_kernel(int64_t count) {
  return {[count](const KernelCall& call) {
            const int64_t* indices = call.operand<int64_t>(0);
            auto* first = call.operand<int64_t>(1);
            const std::span order(call.shared<int64_t>(), count);
            std::iota(order.begin(), order.end(), 0);
            std::ranges::sort(order, {}, [&](int64_t i) { return std::pair(indices[i], i); });
            for (int64_t i = 0; i < count; ++i) {
              first[order[i]] = i > 0 && indices[order[i]] == indices[order[i - 1]] ? first[order[i - 1]] : order[i];
            }
          },
          count * sizeof(int64_t)};
}

}  // namespace ongrad
