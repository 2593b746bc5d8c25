#include <limits>

#include "backends/cpu/conv/pool.h"
#include "backends/cpu/simd/vector.h"

HWY_BEFORE_NAMESPACE();
namespace ongrad::simd::ONGRAD_TARGET {
namespace {

/// Pools `kVectors` vectors of channels for target pixel `j` of the line.
template <PoolPass kPass, int kVectors, class Access>
HWY_INLINE void pool_channels(const PoolLine& line, int64_t j, int64_t channel, Access access) {
  const auto pixel = static_cast<int32_t>(line.first_pixel + j);
  const int64_t here = pixel * line.channels + channel;
  const std::span<const int32_t> columns = line.columns_of(j);
  Vector results[kVectors];
  IntVector winners[kVectors];
  ONGRAD_UNROLLED
  for (int v = 0; v < kVectors; ++v) {
    results[v] = splat(kPass == PoolPass::kMax ? -std::numeric_limits<float>::infinity() : 0);
    if constexpr (kPass == PoolPass::kTakeWinners) winners[v] = access.load(line.winners + here + v * kLanes);
    if constexpr (kPass == PoolPass::kMax) {
      winners[v] = hn::Set(Ints(), line.rows.empty() || columns.empty() ? -1 : line.rows[0] + columns[0]);
    }
  }
  for (const int32_t row : line.rows) {
    for (const int32_t column : columns) {
      const IntVector source_pixel = hn::Set(Ints(), row + column);
      ONGRAD_UNROLLED
      for (int v = 0; v < kVectors; ++v) {
        const int64_t there = (row + column) * line.channels + channel + v * kLanes;
        Vector x = access.load(static_cast<const float*>(line.source) + there);
        if constexpr (kPass == PoolPass::kMax) {
          const Mask stays = hn::Or(hn::Le(x, results[v]), hn::IsNaN(results[v]));
          results[v] = hn::IfThenElse(stays, results[v], x);
          winners[v] = hn::IfThenElse(hn::RebindMask(Ints(), stays), winners[v], source_pixel);
          continue;
        } else if constexpr (kPass == PoolPass::kTakeWinners) {
          x = hn::IfThenElseZero(hn::RebindMask(Floats(), hn::Eq(winners[v], source_pixel)), x);
        } else if constexpr (kPass == PoolPass::kSpreadToWinners) {
          const auto won = hn::Eq(access.load(line.winners + there), hn::Set(Ints(), pixel));
          x = hn::IfThenElseZero(hn::RebindMask(Floats(), won), x);
        }
        results[v] = hn::Add(results[v], x);
      }
    }
  }
  ONGRAD_UNROLLED
  for (int v = 0; v < kVectors; ++v) {
    access.store(results[v], static_cast<float*>(line.target) + here + v * kLanes);
    if constexpr (kPass == PoolPass::kMax) access.store(winners[v], line.winners + here + v * kLanes);
  }
}

template <PoolPass kPass>
void pool_line(const PoolLine& shared) {
  const PoolLine line = shared;  // A copy that no store can alias, so its fields stay in registers.
  const int64_t blocked = line.channels / (4 * kLanes) * (4 * kLanes);
  for (int64_t j = 0; j < line.width; ++j) {
    for (int64_t channel = 0; channel < blocked; channel += 4 * kLanes)
      pool_channels<kPass, 4>(line, j, channel, Whole());
    for_each_vector(line.channels - blocked, [&](int64_t channel, auto access) ONGRAD_INLINE_LAMBDA {
      pool_channels<kPass, 1>(line, j, blocked + channel, access);
    });
  }
}

}  // namespace

PoolLoop pool_loop(PoolPass pass) {
  switch (pass) {
    case PoolPass::kMax:
      return pool_line<PoolPass::kMax>;
    case PoolPass::kTakeWinners:
      return pool_line<PoolPass::kTakeWinners>;
    case PoolPass::kSpreadToWinners:
      return pool_line<PoolPass::kSpreadToWinners>;
    default:
      return pool_line<PoolPass::kSum>;
  }
}

}  // namespace ongrad::simd::ONGRAD_TARGET
HWY_AFTER_NAMESPACE();
