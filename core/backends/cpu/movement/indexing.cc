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
    const auto [dtype, outer, extent, inner, count, by_element] = lookup;
    T* to = call.operand<T>(2) + begin * inner;
    for (int64_t plane = begin / count; plane * count < end; ++plane) {
      const T* from = table + plane * extent * inner;
      const int64_t* own = indices + (by_element ? plane * count * inner : 0);
      const int64_t last = std::min(count, end - plane * count);
      for (int64_t i = std::max<int64_t>(begin - plane * count, 0); i < last; ++i, to += inner) {
        if (inner == 1) {
          *to = from[own[i]];
        } else if (by_element) {
          for (int64_t j = 0; j < inner; ++j) to[j] = from[own[i * inner + j] * inner + j];
        } else {
          std::copy_n(from + own[i] * inner, inner, to);
        }
      }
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
    const auto [dtype, outer, extent, inner, count, by_element] = lookup;
    for (int64_t strip = begin; strip < end; ++strip) {
      const int64_t plane = strip / strips;
      const int64_t first = strip % strips * kColumns;
      const int64_t width = std::min(kColumns, inner - first);
      const T* from = call.operand<T>(2) + plane * count * inner + first;
      T* table = call.operand<T>(3) + plane * extent * inner + first;
      const int64_t* own = indices + (by_element ? plane * count * inner + first : 0);
      const auto combine = [](T& old, T given) { old = combined(kMode, old, given); };
      for (int64_t i = 0; i < count; ++i, from += inner) {
        if (inner == 1) {
          combine(table[own[i]], *from);
        } else if (by_element) {
          for (int64_t j = 0; j < width; ++j) combine(table[own[i * inner + j] * inner + j], from[j]);
        } else {
          T* row = table + own[i] * inner;
          for (int64_t j = 0; j < width; ++j) combine(row[j], from[j]);
        }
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

RowLookup lookup_in(const Layout& table, const Layout& indices, int64_t axis, bool by_element) {
  const std::span shape(table.shape);
  return {table.dtype,
          element_count(shape.first(axis)),
          shape[axis],
          element_count(shape.subspan(axis + 1)),
          by_element ? indices.shape[axis] : indices.count(),
          by_element};
}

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
