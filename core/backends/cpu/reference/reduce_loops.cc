#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>

#include "backends/cpu/reduce/reduce.h"

namespace ongrad::reference {
namespace {

template <class T, ReduceOp kOp>
T reduce_line(const T* line, int64_t count, int64_t stride) {
  if constexpr (kOp == ReduceOp::kSum) {
    std::conditional_t<std::is_floating_point_v<T>, double, uint64_t> sum = 0;
    for (int64_t i = 0; i < count; ++i) sum += line[i * stride];
    return static_cast<T>(sum);
  } else {
    using Limits = std::numeric_limits<T>;
    T best = kOp == ReduceOp::kMax ? Limits::lowest() : Limits::max();
    if constexpr (Limits::has_infinity) best = std::copysign(Limits::infinity(), best);
    for (int64_t i = 0; i < count; ++i) {
      const T x = line[i * stride];
      if (std::isnan(x) || (kOp == ReduceOp::kMax ? x > best : x < best)) best = x;
    }
    return best;
  }
}

template <class T, ReduceOp kOp>
constexpr ReduceLoops kLoops{
    [](const void* block, int64_t rows, int64_t columns, int64_t stride, void* out) {
      for (int64_t row = 0; row < rows; ++row) {
        static_cast<T*>(out)[row] = reduce_line<T, kOp>(static_cast<const T*>(block) + row * stride, columns, 1);
      }
    },
    [](const void* block, int64_t rows, int64_t columns, int64_t stride, void* out) {
      for (int64_t column = 0; column < columns; ++column) {
        static_cast<T*>(out)[column] = reduce_line<T, kOp>(static_cast<const T*>(block) + column, rows, stride);
      }
    }};

template <class T>
bool all_finite(const void* elements, int64_t count, double factor) {
  const T* first = static_cast<const T*>(elements);
  return std::all_of(first, first + count, [&](T x) { return std::isfinite(x * static_cast<T>(factor)); });
}

}  // namespace

ReduceLoops reduce_loops(ReduceOp op, DType dtype) {
  return visit_dtype(dtype, [&]<class T>(T) {
    if (op == ReduceOp::kSum) return kLoops<T, ReduceOp::kSum>;
    return op == ReduceOp::kMax ? kLoops<T, ReduceOp::kMax> : kLoops<T, ReduceOp::kMin>;
  });
}

AllFiniteLoop all_finite_loop(DType dtype) {
  return visit_float(dtype, []<class T>(T) { return all_finite<T>; });
}

}  // namespace ongrad::reference
