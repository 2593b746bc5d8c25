#include "backends/cpu/reduce/columns.h"
#include "backends/cpu/simd/vector.h"

HWY_BEFORE_NAMESPACE();
namespace ongrad::simd::ONGRAD_TARGET {
namespace {

/// Few enough that a later block can be fetched into the L1 cache while this one's columns go by.
HWY_INLINE int64_t block_rows(int64_t columns) { return std::clamp<int64_t>(1024 / columns, 4, 32); }

HWY_INLINE Vector gated(Vector dy, Vector z, Vector low, Vector high) {
  return hn::IfThenZeroElse(hn::Or(hn::Lt(z, low), hn::Gt(z, high)), dy);
}

void gated_sums(const GatedColumns& shape, void* const* operands, int64_t first, int64_t end, float* sums,
                float* products) {
  const auto operand = [&](int index) { return static_cast<const float*>(operands[index]); };
  const int64_t columns = shape.columns;
  const int64_t block = block_rows(columns) * columns;
  const float* dy = operand(0);
  const float* x = operand(1);
  const Vector low = splat(shape.low);
  const Vector high = splat(shape.high);
  std::fill_n(sums, columns, 0.0F);
  std::fill_n(products, columns, 0.0F);
  for (int64_t start = first * columns; start < end * columns; start += block) {
    const int64_t stop = std::min(start + block, end * columns);
    int64_t ahead = start + 2 * block;  // Memory serves lines faster in address order than column by column.
    for_each_vector(columns, [&](int64_t column, auto access) ONGRAD_INLINE_LAMBDA {
      const Vector scale = access.load(operand(2) + column);
      const Vector offset = access.load(operand(3) + column);
      const Vector center = access.load(operand(4) + column);
      Vector sum = zero();
      Vector product = zero();
      for (int64_t at = start + column; at < stop; at += columns) {
        prefetch(x, ahead);
        prefetch(dy, ahead);
        ahead += access.lanes;
        const Vector value = access.load(x + at);
        const Vector g = gated(access.load(dy + at), hn::MulAdd(value, scale, offset), low, high);
        sum = hn::Add(sum, g);
        product = hn::MulAdd(g, hn::Sub(value, center), product);
      }
      access.store(hn::Add(access.load(sums + column), sum), sums + column);
      access.store(hn::Add(access.load(products + column), product), products + column);
    });
  }
}

void gated_gradient(const GatedColumns& shape, void* const* operands, int64_t first, int64_t end) {
  const auto operand = [&](int index) { return static_cast<float*>(operands[index]); };
  const int64_t columns = shape.columns;
  const float* const scales = operand(2);
  const float* const offsets = operand(3);
  const float* const slopes = operand(4);
  const float* const shifts = operand(5);
  const Vector low = splat(shape.low);
  const Vector high = splat(shape.high);
  for (int64_t row = first; row < end; ++row) {
    const float* dy = operand(0) + row * columns;
    const float* x = operand(1) + row * columns;
    float* dx = operand(6) + row * columns;
    for_each_vector(columns, [&](int64_t j, auto access) ONGRAD_INLINE_LAMBDA {
      const Vector value = access.load(x + j);
      const Vector scale = access.load(scales + j);
      const Vector g = gated(access.load(dy + j), hn::MulAdd(value, scale, access.load(offsets + j)), low, high);
      access.store(hn::MulAdd(g, scale, hn::MulAdd(value, access.load(slopes + j), access.load(shifts + j))), dx + j);
    });
  }
}

}  // namespace

ColumnLoops column_loops() { return {gated_sums, gated_gradient}; }

}  // namespace ongrad::simd::ONGRAD_TARGET
HWY_AFTER_NAMESPACE();
