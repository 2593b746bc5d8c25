#include "backends/cpu/gemm/thin_product.h"
#include "backends/cpu/simd/vector.h"

HWY_BEFORE_NAMESPACE();
namespace ongrad::simd::ONGRAD_TARGET {
namespace {

template <int kColumns>
HWY_INLINE void dot_products(const ThinRow& row, int64_t first) {
  Vector sums[kColumns];
  ONGRAD_UNROLLED
  for (int j = 0; j < kColumns; ++j) sums[j] = zero();
  for_each_vector(row.depth, [&](int64_t k, auto access) ONGRAD_INLINE_LAMBDA {
    const Vector x = access.load(row.a + k);
    ONGRAD_UNROLLED
    for (int j = 0; j < kColumns; ++j)
      sums[j] = hn::MulAdd(x, access.load(row.b + (first + j) * row.b_stride + k), sums[j]);
  });
  ONGRAD_UNROLLED
  for (int j = 0; j < kColumns; ++j)
    row.c[first + j] = hn::GetLane(hn::SumOfLanes(Floats(), sums[j])) + (row.bias != nullptr ? row.bias[first + j] : 0);
}

void by_columns(const ThinRow& row) {
  int64_t column = 0;
  for (; column + 4 <= row.columns; column += 4) dot_products<4>(row, column);
  for (; column < row.columns; ++column) dot_products<1>(row, column);
}

void by_rows(const ThinRow& shared) {
  constexpr int64_t kRowsTogether = 16;
  const ThinRow row = shared;  // A copy that no store can alias.
  for (int64_t first = 0; first < row.depth; first += kRowsTogether) {
    const float* earlier = first > 0 ? row.c : row.bias;
    const int64_t end = std::min(first + kRowsTogether, row.depth);
    for_each_vector(row.columns, [&](int64_t j, auto access) ONGRAD_INLINE_LAMBDA {
      Vector sum = zero();
      for (int64_t k = first; k < end; ++k)
        sum = hn::MulAdd(splat(row.a[k]), access.load(row.b + k * row.b_stride + j), sum);
      access.store(earlier != nullptr ? hn::Add(sum, access.load(earlier + j)) : sum, row.c + j);
    });
  }
}

}  // namespace

ThinLoops thin_loops() { return {by_columns, by_rows}; }

}  // namespace ongrad::simd::ONGRAD_TARGET
HWY_AFTER_NAMESPACE();
