#include "backends/cpu/reduce/columns.h"
#include "backends/cpu/simd/transcendental.h"
#include "backends/cpu/simd/vector.h"

HWY_BEFORE_NAMESPACE();
namespace ongrad::simd::ONGRAD_TARGET {
namespace {

template <Gate::Kind kKind>
HWY_INLINE Vector gated(Vector dy, Vector z, Vector low, Vector high) {
  if constexpr (kKind == Gate::Kind::kSilu) return hn::Mul(dy, silu_slope(z));
  if constexpr (kKind == Gate::Kind::kHardSwish) return hn::Mul(dy, hard_swish_slope(z));
  return hn::IfThenZeroElse(hn::Or(hn::Lt(z, low), hn::Gt(z, high)), dy);
}

/// Sums g, and g * (x - center). Without a gate, g is x - center.
template <bool kIsGated, Gate::Kind kKind>
void sum_columns(const ColumnBlock& shared) {
  const auto [operands, rows, columns, least, most] = shared;
  const float* dy = operands[0];
  const float* x = operands[kIsGated ? 1 : 0];
  const float* scales = operands[kIsGated ? 2 : 1];
  const float* shifts = operands[kIsGated ? 3 : 1];
  const float* centers = operands[kIsGated ? 4 : 1];
  float* sums = operands[kIsGated ? 5 : 2];
  float* products = operands[kIsGated ? 6 : 3];
  // Few enough rows that a later block can be fetched into the L1 cache while this one's columns go by.
  const int64_t stride = columns;
  const int64_t block = std::clamp<int64_t>(1024 / columns, 4, 32) * columns;
  const Vector low = splat(least);
  const Vector high = splat(most);
  std::fill_n(sums, columns, 0.0F);
  std::fill_n(products, columns, 0.0F);
  for (int64_t start = 0; start < rows * columns; start += block) {
    const int64_t stop = std::min(start + block, rows * columns);
    int64_t ahead = start + 2 * block;  // Memory serves lines faster in address order than column by column.
    for_each_vector(columns, [&](int64_t column, auto access) ONGRAD_INLINE_LAMBDA {
      const Vector scale = access.load(scales + column);
      const Vector shift = access.load(shifts + column);
      const Vector center = access.load(centers + column);
      Vector sum = zero();
      Vector product = zero();
      for (int64_t at = start + column; at < stop; at += stride) {
        prefetch(x, ahead);
        if (kIsGated) prefetch(dy, ahead);
        ahead += access.lanes;
        const Vector centered = hn::Sub(access.load(x + at), center);
        const Vector g =
            kIsGated ? gated<kKind>(access.load(dy + at), hn::MulAdd(centered, scale, shift), low, high) : centered;
        sum = hn::Add(sum, g);
        product = hn::MulAdd(g, centered, product);
      }
      access.store(hn::Add(access.load(sums + column), sum), sums + column);
      access.store(hn::Add(access.load(products + column), product), products + column);
    });
  }
}

template <Gate::Kind kKind>
void gated_gradient(const ColumnBlock& shared) {
  const auto [operands, rows, columns, least, most] = shared;
  const float* const scales = operands[2];
  const float* const shifts = operands[3];
  const float* const centers = operands[4];
  const float* const slopes = operands[5];
  const float* const offsets = operands[6];
  const Vector low = splat(least);
  const Vector high = splat(most);
  const float* dy = operands[0];
  const float* x = operands[1];
  float* dx = operands[7];
  for (int64_t row = 0; row < rows; ++row, dy += columns, x += columns, dx += columns) {
    for_each_vector(columns, [&](int64_t j, auto access) ONGRAD_INLINE_LAMBDA {
      const Vector value = hn::Sub(access.load(x + j), access.load(centers + j));
      const Vector scale = access.load(scales + j);
      const Vector g = gated<kKind>(access.load(dy + j), hn::MulAdd(value, scale, access.load(shifts + j)), low, high);
      access.store(hn::MulAdd(g, scale, hn::MulAdd(value, access.load(slopes + j), access.load(offsets + j))), dx + j);
    });
  }
}

template <Gate::Kind kKind>
constexpr ColumnLoops kColumnLoops{sum_columns<false, Gate::Kind::kClamp>, sum_columns<true, kKind>,
                                   gated_gradient<kKind>};

}  // namespace

ColumnLoops column_loops(Gate::Kind kind) {
  if (kind == Gate::Kind::kSilu) return kColumnLoops<Gate::Kind::kSilu>;
  return kind == Gate::Kind::kHardSwish ? kColumnLoops<Gate::Kind::kHardSwish> : kColumnLoops<Gate::Kind::kClamp>;
}

}  // namespace ongrad::simd::ONGRAD_TARGET
HWY_AFTER_NAMESPACE();
