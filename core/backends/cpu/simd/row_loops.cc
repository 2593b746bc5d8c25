#include <cmath>
#include <limits>

#include "backends/cpu/reduce/rows.h"
#include "backends/cpu/simd/transcendental.h"
#include "backends/cpu/simd/vector.h"

HWY_BEFORE_NAMESPACE();
namespace ongrad::simd::ONGRAD_TARGET {
namespace {

HWY_INLINE Vector only_lanes_of(Whole, Vector x, Vector) { return x; }
HWY_INLINE Vector only_lanes_of(Partial access, Vector x, Vector others) {
  return hn::IfThenElse(hn::FirstN(Floats(), access.lanes), x, others);
}

/// The sum of `term(column, access)` over a row, in blocks, which keep each running sum short.
template <class Term>
HWY_INLINE float row_sum(int64_t columns, const Term& term) {
  constexpr int64_t kBlock = 64 * kLanes;
  Vector total = zero();
  for (int64_t first = 0; first < columns; first += kBlock) {
    Vector even = zero();
    Vector odd = zero();
    for_each_vector(std::min(kBlock, columns - first), [&](int64_t j, auto access) ONGRAD_INLINE_LAMBDA {
      const Vector next = hn::Add(even, only_lanes_of(access, term(first + j, access), zero()));
      even = odd;
      odd = next;
    });
    total = hn::Add(total, hn::Add(even, odd));
  }
  return hn::GetLane(hn::SumOfLanes(Floats(), total));
}

template <class Formula>
HWY_INLINE void fill_row(float* row, int64_t columns, const Formula& formula) {
  for_each_vector(columns,
                  [&](int64_t j, auto access) ONGRAD_INLINE_LAMBDA { access.store(formula(j, access), row + j); });
}

HWY_INLINE float* row_of(void* const* operands, size_t index, int64_t row, int64_t columns) {
  return static_cast<float*>(operands[index]) + row * columns;
}

/// It may miss a NaN, which the sum then carries to the whole row.
HWY_INLINE Vector row_maximum(const float* x, int64_t columns) {
  const Vector lowest = splat(-std::numeric_limits<float>::infinity());
  Vector most = lowest;
  for_each_vector(columns, [&](int64_t j, auto access) ONGRAD_INLINE_LAMBDA {
    most = hn::Max(most, only_lanes_of(access, access.load(x + j), lowest));
  });
  return hn::MaxOfLanes(Floats(), most);
}

template <bool kTakesLog>
void softmax(void* const* operands, int64_t first, int64_t end, int64_t columns, float) {
  for (int64_t row = first; row < end; ++row) {
    const float* x = row_of(operands, 0, row, columns);
    float* y = row_of(operands, 1, row, columns);
    const Vector most = row_maximum(x, columns);
    const float total = row_sum(columns, [&](int64_t j, auto access) ONGRAD_INLINE_LAMBDA {
      const Vector shifted = hn::Sub(access.load(x + j), most);
      const Vector power = exp_of_negative(shifted);
      access.store(kTakesLog ? shifted : power, y + j);
      return power;
    });
    const Vector last = splat(kTakesLog ? std::log(total) : 1 / total);
    fill_row(y, columns, [&](int64_t j, auto access) ONGRAD_INLINE_LAMBDA {
      return kTakesLog ? hn::Sub(access.load(y + j), last) : hn::Mul(access.load(y + j), last);
    });
  }
}

template <bool kTakesLog>
void softmax_gradient(void* const* operands, int64_t first, int64_t end, int64_t columns, float) {
  for (int64_t row = first; row < end; ++row) {
    const float* y = row_of(operands, 0, row, columns);
    const float* dy = row_of(operands, 1, row, columns);
    const Vector total = splat(row_sum(columns, [&](int64_t j, auto access) ONGRAD_INLINE_LAMBDA {
      return kTakesLog ? access.load(dy + j) : hn::Mul(access.load(dy + j), access.load(y + j));
    }));
    fill_row(row_of(operands, 2, row, columns), columns, [&](int64_t j, auto access) ONGRAD_INLINE_LAMBDA {
      return kTakesLog ? hn::NegMulAdd(exp_of_negative(access.load(y + j)), total, access.load(dy + j))
                       : hn::Mul(access.load(y + j), hn::Sub(access.load(dy + j), total));
    });
  }
}

template <bool kTakesLog>
void softmax_across(const float* x, const float*, float* y, int64_t extent, int64_t stride, int64_t count) {
  for_each_vector(count, [&](int64_t column, auto access) ONGRAD_INLINE_LAMBDA {
    const int64_t end = extent * stride;
    Vector most = access.load(x + column);
    for (int64_t at = column; at < end; at += stride) most = hn::Max(most, access.load(x + at));
    Vector total = zero();
    for (int64_t at = column; at < end; at += stride) {
      const Vector shifted = hn::Sub(access.load(x + at), most);
      const Vector power = exp_of_negative(shifted);
      access.store(kTakesLog ? shifted : power, y + at);
      total = hn::Add(total, power);
    }
    const Vector last = kTakesLog ? log(total) : hn::Div(splat(1), total);
    for (int64_t at = column; at < end; at += stride)
      access.store(kTakesLog ? hn::Sub(access.load(y + at), last) : hn::Mul(access.load(y + at), last), y + at);
  });
}

template <bool kTakesLog>
void softmax_gradient_across(const float* y, const float* dy, float* dx, int64_t extent, int64_t stride,
                             int64_t count) {
  for_each_vector(count, [&](int64_t column, auto access) ONGRAD_INLINE_LAMBDA {
    const int64_t end = extent * stride;
    Vector total = zero();
    for (int64_t at = column; at < end; at += stride)
      total = hn::MulAdd(access.load(dy + at), kTakesLog ? splat(1) : access.load(y + at), total);
    for (int64_t at = column; at < end; at += stride) {
      access.store(kTakesLog ? hn::NegMulAdd(exp_of_negative(access.load(y + at)), total, access.load(dy + at))
                             : hn::Mul(access.load(y + at), hn::Sub(access.load(dy + at), total)),
                   dx + at);
    }
  });
}

void softmax_totals(void* const* operands, int64_t first, int64_t end, int64_t columns, float) {
  for (int64_t row = first; row < end; ++row) {
    const float* x = row_of(operands, 0, row, columns);
    const int64_t label = static_cast<const int64_t*>(operands[1])[row];
    const Vector most = label < 0 ? zero() : row_maximum(x, columns);
    const auto power = [&](int64_t j, auto access)
                           ONGRAD_INLINE_LAMBDA { return exp_of_negative(hn::Sub(access.load(x + j), most)); };
    *row_of(operands, 2, row, 1) = label < 0 ? 0 : x[label];
    *row_of(operands, 3, row, 1) = hn::GetLane(most);
    *row_of(operands, 4, row, 1) = label < 0 ? 1 : row_sum(columns, power);
  }
}

void softmax_totals_gradient(void* const* operands, int64_t first, int64_t end, int64_t columns, float) {
  for (int64_t row = first; row < end; ++row) {
    const float* x = row_of(operands, 0, row, columns);
    float* dx = row_of(operands, 5, row, columns);
    const int64_t label = static_cast<const int64_t*>(operands[1])[row];
    if (label < 0) {
      std::fill_n(dx, columns, 0.0F);
      continue;
    }
    const Vector most = splat(*row_of(operands, 2, row, 1));
    const Vector at_label = splat(*row_of(operands, 3, row, 1));
    const Vector slope = splat(*row_of(operands, 4, row, 1));
    fill_row(dx, columns, [&](int64_t j, auto access) ONGRAD_INLINE_LAMBDA {
      const auto is_label = hn::Eq(hn::Iota(Ints(), 0), hn::Set(Ints(), static_cast<int32_t>(label - j)));
      return hn::MulAdd(exp_of_negative(hn::Sub(access.load(x + j), most)), slope,
                        hn::IfThenElseZero(hn::RebindMask(Floats(), is_label), at_label));
    });
  }
}

HWY_INLINE float row_mean(const float* x, int64_t columns) {
  return row_sum(columns, [&](int64_t j, auto access) ONGRAD_INLINE_LAMBDA { return access.load(x + j); }) /
         static_cast<float>(columns);
}

template <bool kCenters>
void normalize(void* const* operands, int64_t first, int64_t end, int64_t columns, float epsilon) {
  for (int64_t row = first; row < end; ++row) {
    const float* x = row_of(operands, 0, row, columns);
    const Vector mean = splat(kCenters ? row_mean(x, columns) : 0);
    const float squares = row_sum(columns, [&](int64_t j, auto access) ONGRAD_INLINE_LAMBDA {
      const Vector centered = hn::Sub(access.load(x + j), mean);
      return hn::Mul(centered, centered);
    });
    const Vector inverse =
        splat(*row_of(operands, 2, row, 1) = 1 / std::sqrt(squares / static_cast<float>(columns) + epsilon));
    fill_row(row_of(operands, 1, row, columns), columns, [&](int64_t j, auto access) ONGRAD_INLINE_LAMBDA {
      return hn::Mul(hn::Sub(access.load(x + j), mean), inverse);
    });
  }
}

template <bool kCenters>
void normalize_gradient(void* const* operands, int64_t first, int64_t end, int64_t columns, float) {
  for (int64_t row = first; row < end; ++row) {
    const float* y = row_of(operands, 0, row, columns);
    const float* dy = row_of(operands, 1, row, columns);
    const Vector inverse = splat(*row_of(operands, 2, row, 1));
    const Vector mean = splat(kCenters ? row_mean(dy, columns) : 0);
    const float product = row_sum(columns, [&](int64_t j, auto access) ONGRAD_INLINE_LAMBDA {
      return hn::Mul(access.load(dy + j), access.load(y + j));
    });
    const Vector slope = splat(product / static_cast<float>(columns));
    fill_row(row_of(operands, 3, row, columns), columns, [&](int64_t j, auto access) ONGRAD_INLINE_LAMBDA {
      return hn::Mul(hn::NegMulAdd(access.load(y + j), slope, hn::Sub(access.load(dy + j), mean)), inverse);
    });
  }
}

}  // namespace

RowLoop row_loop(RowPass pass) {
  constexpr RowLoop kLoops[]{softmax<false>,   softmax_gradient<false>,  softmax<true>,   softmax_gradient<true>,
                             softmax_totals,   softmax_totals_gradient,  normalize<true>, normalize_gradient<true>,
                             normalize<false>, normalize_gradient<false>};
  return kLoops[static_cast<int>(pass)];
}

AcrossLoop across_loop(RowPass pass) {
  constexpr AcrossLoop kLoops[]{softmax_across<false>, softmax_gradient_across<false>, softmax_across<true>,
                                softmax_gradient_across<true>};
  return kLoops[static_cast<int>(pass)];
}

}  // namespace ongrad::simd::ONGRAD_TARGET
HWY_AFTER_NAMESPACE();
