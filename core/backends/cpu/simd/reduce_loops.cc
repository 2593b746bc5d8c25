#include <limits>

#include "backends/cpu/reduce/reduce.h"
#include "backends/cpu/simd/vector.h"

HWY_BEFORE_NAMESPACE();
namespace ongrad::simd::ONGRAD_TARGET {
namespace {

/// Columns are summed in blocks of rows, which stay in the cache and keep each running sum short.
constexpr int64_t kBlockRows = 32;

template <ReduceOp kOp>
HWY_INLINE Vector identity() {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  if constexpr (kOp == ReduceOp::kSum) return zero();
  return splat(kOp == ReduceOp::kMax ? -kInfinity : kInfinity);
}

template <ReduceOp kOp>
HWY_INLINE Vector combine(Vector a, Vector b) {
  if constexpr (kOp == ReduceOp::kSum) return hn::Add(a, b);
  return kOp == ReduceOp::kMax ? larger(a, b) : smaller(a, b);
}

template <ReduceOp kOp>
HWY_INLINE float combine_lanes(Vector x) {
  if constexpr (kOp == ReduceOp::kSum) return hn::GetLane(hn::SumOfLanes(Floats(), x));
  if (!hn::AllFalse(Floats(), hn::IsNaN(x))) return std::numeric_limits<float>::quiet_NaN();
  return hn::GetLane(kOp == ReduceOp::kMax ? hn::MaxOfLanes(Floats(), x) : hn::MinOfLanes(Floats(), x));
}

/// Combines `count` vectors that lie `stride` apart, in four independent chains.
template <ReduceOp kOp, class Access>
HWY_INLINE Vector combine_vectors(const float* first, int64_t count, int64_t stride, Access access) {
  Vector chains[4] = {identity<kOp>(), identity<kOp>(), identity<kOp>(), identity<kOp>()};
  int64_t i = 0;
  for (; i + 4 <= count; i += 4) {
    ONGRAD_UNROLLED
    for (int j = 0; j < 4; ++j) chains[j] = combine<kOp>(chains[j], access.load(first + (i + j) * stride));
  }
  for (; i < count; ++i) chains[0] = combine<kOp>(chains[0], access.load(first + i * stride));
  return combine<kOp>(combine<kOp>(chains[0], chains[1]), combine<kOp>(chains[2], chains[3]));
}

template <ReduceOp kOp>
void reduce_each_row(const void* block, int64_t rows, int64_t columns, int64_t stride, void* out) {
  const int64_t vectors = columns / kLanes;
  const Partial rest{columns % kLanes};
  for (int64_t i = 0; i < rows; ++i) {
    const float* row = static_cast<const float*>(block) + i * stride;
    Vector total = identity<kOp>();
    if (rest.lanes > 0)
      total = hn::IfThenElse(hn::FirstN(Floats(), rest.lanes), rest.load(row + vectors * kLanes), total);
    for (int64_t first = 0; first < vectors; first += 256) {
      const int64_t count = std::min<int64_t>(256, vectors - first);
      total = combine<kOp>(total, combine_vectors<kOp>(row + first * kLanes, count, kLanes, Whole()));
    }
    static_cast<float*>(out)[i] = combine_lanes<kOp>(total);
  }
}

template <ReduceOp kOp>
void reduce_each_column(const void* block, int64_t rows, int64_t columns, int64_t stride, void* out_bytes) {
  auto* out = static_cast<float*>(out_bytes);
  for (int64_t first = 0; first == 0 || first < rows; first += kBlockRows) {
    const float* top = static_cast<const float*>(block) + first * stride;
    const int64_t count = std::min(kBlockRows, rows - first);
    for_each_vector(columns, [&](int64_t column, auto access) ONGRAD_INLINE_LAMBDA {
      const Vector part = combine_vectors<kOp>(top + column, count, stride, access);
      access.store(first == 0 ? part : combine<kOp>(access.load(out + column), part), out + column);
    });
  }
}

bool all_finite(const void* elements, int64_t count, double factor) {
  Vector seen = zero();  // x - x is 0 for a finite x, and NaN otherwise.
  for_each_vector(count, [&](int64_t i, auto access) ONGRAD_INLINE_LAMBDA {
    const Vector x = hn::Mul(access.load(static_cast<const float*>(elements) + i), splat(static_cast<float>(factor)));
    seen = hn::Or(seen, hn::Sub(x, x));
  });
  return hn::AllFalse(Floats(), hn::IsNaN(seen));
}

template <ReduceOp kOp>
constexpr ReduceLoops kLoops{reduce_each_row<kOp>, reduce_each_column<kOp>};

}  // namespace

ReduceLoops reduce_loops(ReduceOp op) {
  if (op == ReduceOp::kSum) return kLoops<ReduceOp::kSum>;
  return op == ReduceOp::kMax ? kLoops<ReduceOp::kMax> : kLoops<ReduceOp::kMin>;
}

AllFiniteLoop all_finite_loop() { return all_finite; }

}  // namespace ongrad::simd::ONGRAD_TARGET
HWY_AFTER_NAMESPACE();
