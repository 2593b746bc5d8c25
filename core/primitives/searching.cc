#include "primitives/searching.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/error.h"
#include "primitives/checks.h"
#include "primitives/elementwise.h"
#include "primitives/host_loop.h"
#include "primitives/indexing.h"
#include "primitives/reductions.h"

namespace ongrad {
namespace {

Value position_of(Value x, Value extreme, int64_t axis, bool prefers_last) {
  const int64_t size = x.dim(axis);
  require(size > 0, "axis ", axis, " of ", x.type(), " is empty");
  const Value wins = logical_or(equal(x, extreme), is_nan(x));
  const Value positions = iota_along(x.program(), size, axis, x.rank());
  return prefers_last ? reduce_max(select(wins, positions, 0), {axis})
                      : reduce_min(select(wins, positions, static_cast<double>(size)), {axis});
}

/// A number that sorts as the element does.
template <class T>
uint64_t sort_key(T x) {
  constexpr uint64_t kSign = uint64_t{1} << 63;
  if constexpr (std::is_floating_point_v<T>) {
    const auto bits = std::bit_cast<uint64_t>(x == 0 ? 0.0 : double{x});
    return std::isnan(x) ? UINT64_MAX : bits ^ (x < 0 ? UINT64_MAX : kSign);
  } else {
    return static_cast<uint64_t>(x) ^ (std::is_signed_v<T> ? kSign : 0);
  }
}

using Keyed = std::pair<uint64_t, int64_t>;

/// Leaves in `found` the positions of the `count` least keys, and perhaps others. It has room for twice as many.
template <class T>
Keyed* find_least(const void* row, int64_t size, uint64_t flip, int64_t count, Keyed* found) {
  const auto* elements = static_cast<const T*>(row);
  Keyed* end = found;
  uint64_t bound = UINT64_MAX;
  for (int64_t i = 0; i < size; ++i) {
    const uint64_t key = sort_key(elements[i]) ^ flip;
    if (key > bound) continue;
    if (end - found == 2 * count) {
      std::nth_element(found, found + count - 1, end);
      std::tie(end, bound) = std::pair(found + count, found[count - 1].first);
    }
    *end++ = {key, i};
  }
  return end;
}

}  // namespace

Value arg_max(Value x, int64_t axis, bool prefers_last) {
  return position_of(x, reduce_max(x, {axis}), axis, prefers_last);
}

Value arg_min(Value x, int64_t axis, bool prefers_last) {
  return position_of(x, reduce_min(x, {axis}), axis, prefers_last);
}

Value arg_sort(Value x, bool descending, std::optional<int64_t> count) {
  const auto find = visit_dtype(x.dtype(), []<class T>(T) { return find_least<T>; });
  const int64_t rows = x.extent(0, x.rank() - 1);
  const int64_t size = x.shape().back();
  Shape shape = x.shape();
  const int64_t kept = shape.back() = count.value_or(size);
  const auto loop = [=, bytes = size * size_of(x.dtype())](const KernelCall& call) {
    const int64_t together = ceil_div(kTaskElements, std::max<int64_t>(4 * size, 1));
    call.for_each_task(kept > 0 ? ceil_div(rows, together) : 0, [&](int64_t task, std::byte* scratch) {
      auto* found = reinterpret_cast<Keyed*>(scratch);
      for (int64_t row = task * together; row < std::min(rows, (task + 1) * together); ++row) {
        std::sort(found,
                  find(call.operand<std::byte>(0) + row * bytes, size, descending ? UINT64_MAX : 0, kept, found));
        for (int64_t i = 0; i < kept; ++i) call.operand<int64_t>(1)[row * kept + i] = found[i].second;
      }
    });
  };
  return emit(HostLoop{{{DType::kInt64, shape}}, loop, std::max<int64_t>(std::min(2 * kept, size), 0) * sizeof(Keyed)},
              {x});
}

Value true_positions(Value mask) {
  const int64_t size = known(element_count(mask.shape()));
  const int64_t count = concrete(sum_to(cast(mask, DType::kInt64), {})).to_ints()[0];
  return host_loop({mask}, {DType::kInt64, {count}}, [=](const KernelCall& call) {
    for (int64_t i = 0, found = 0; i < size && found < count; ++i) {
      if (call.operand<uint8_t>(0)[i] != 0) call.operand<int64_t>(1)[found++] = i;
    }
  });
}

}  // namespace ongrad
