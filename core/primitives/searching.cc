#include "primitives/searching.h"

#include <algorithm>
#include <cmath>
#include <numeric>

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

/// Three-way, so that one sort serves every dtype.
template <class T>
int compare(const void* elements, int64_t i, int64_t j) {
  const T a = static_cast<const T*>(elements)[i];
  const T b = static_cast<const T*>(elements)[j];
  return std::isnan(a) || std::isnan(b) ? std::isnan(a) - std::isnan(b) : (b < a) - (a < b);
}

}  // namespace

Value arg_max(Value x, int64_t axis, bool prefers_last) {
  return position_of(x, reduce_max(x, {axis}), axis, prefers_last);
}

Value arg_min(Value x, int64_t axis, bool prefers_last) {
  return position_of(x, reduce_min(x, {axis}), axis, prefers_last);
}

Value arg_sort(Value x, bool descending) {
  const auto order_of = visit_dtype(x.dtype(), []<class T>(T) { return compare<T>; });
  const int64_t rows = x.extent(0, x.rank() - 1);
  const int64_t size = x.shape().back();
  return host_loop({x}, {DType::kInt64, x.shape()}, [=](const KernelCall& call) {
    call.for_each_range(rows, 16 * size, [&](int64_t begin, int64_t end) {
      for (int64_t row = begin; row < end; ++row) {
        const std::span order(call.operand<int64_t>(1) + row * size, size);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, [&](int64_t i, int64_t j) {
          const int sign = order_of(call.operands[0], row * size + i, row * size + j);
          return sign == 0 ? i < j : (sign > 0) == descending;
        });
      }
    });
  });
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
