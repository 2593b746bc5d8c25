#include <cmath>
#include <limits>

#include "backends/cpu/conv/pool.h"

namespace ongrad::reference {
namespace {

template <class T, PoolPass kPass>
void pool_element(const PoolLine& line, int64_t j, int64_t channel) {
  const int64_t pixel = line.first_pixel + j;
  const int64_t here = pixel * line.channels + channel;
  T result = kPass == PoolPass::kMax ? -std::numeric_limits<T>::infinity() : 0;
  int32_t winner = -1;
  for (const int32_t row : line.rows) {
    for (const int32_t column : line.columns_of(j)) {
      const int64_t there = (row + column) * line.channels + channel;
      const T x = static_cast<const T*>(line.source)[there];
      if constexpr (kPass == PoolPass::kMax) {
        if (winner >= 0 && x <= result) continue;
        if (std::isnan(result)) continue;
        result = x;
        winner = row + column;
      } else if constexpr (kPass == PoolPass::kTakeWinners) {
        if (line.winners[here] == row + column) result = x;
      } else if constexpr (kPass == PoolPass::kSpreadToWinners) {
        if (line.winners[there] == pixel) result += x;
      } else {
        result += x;
      }
    }
  }
  static_cast<T*>(line.target)[here] = result;
  if constexpr (kPass == PoolPass::kMax) line.winners[here] = winner;
}

template <class T, PoolPass kPass>
void pool_line(const PoolLine& line) {
  for (int64_t j = 0; j < line.width; ++j) {
    for (int64_t channel = 0; channel < line.channels; ++channel) pool_element<T, kPass>(line, j, channel);
  }
}

}  // namespace

PoolLoop pool_loop(PoolPass pass, DType dtype) {
  return visit_float(dtype, [&]<class T>(T) {
    switch (pass) {
      case PoolPass::kMax:
        return pool_line<T, PoolPass::kMax>;
      case PoolPass::kTakeWinners:
        return pool_line<T, PoolPass::kTakeWinners>;
      case PoolPass::kSpreadToWinners:
        return pool_line<T, PoolPass::kSpreadToWinners>;
      default:
        return pool_line<T, PoolPass::kSum>;
    }
  });
}

}  // namespace ongrad::reference
