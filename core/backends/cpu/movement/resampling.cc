#include "backends/cpu/movement/resampling.h"

namespace ongrad {
namespace {

int64_t most_taps(const Resample& resample) {
  Shape counts(resample.size);
  int64_t most = 0;
  for (const ResamplingTerm& term : *resample.terms) most = std::max(most, ++counts[term.target]);
  return most;
}

ResamplingTable table_of(const Resample& resample) {
  ResamplingTable table{resample.size, most_taps(resample), {}, {}};
  Shape counts(table.size);
  table.sources.resize(table.taps * table.size);
  table.weights.resize(table.taps * table.size);
  for (const ResamplingTerm& term : *resample.terms) {
    const int64_t at = counts[term.target]++ * table.size + term.target;
    std::tie(table.sources[at], table.weights[at]) = std::pair(static_cast<int32_t>(term.source), term.weight);
  }
  return table;
}

}  // namespace

bool suits_resampling_kernel(const Resample& resample, const Shape& input) {
  return input[resample.axis] <= INT32_MAX &&
         most_taps(resample) * resample.size <= 16 * (std::ssize(*resample.terms) + resample.size);
}

Kernel resampling_kernel(const Resample& resample, const Layout& input) {
  const auto [outer, extent, inner] = input.around(resample.axis);
  const int64_t size = resample.size;
  const auto run = [=, outer = outer, extent = extent, inner = inner, table = table_of(resample),
                    loop = simd::resampling_loop()](const KernelCall& call) {
    call.for_each_range(outer * size, inner, [&](int64_t begin, int64_t end) {
      for (int64_t plane = begin / size; plane * size < end; ++plane) {
        loop(table, std::max<int64_t>(begin - plane * size, 0), std::min(end - plane * size, size), inner,
             call.operand<float>(0) + plane * extent * inner, call.operand<float>(1) + plane * size * inner);
      }
    });
  };
  return named("resampling", 2 * outer * std::ssize(*resample.terms) * inner, {run});
}

}  // namespace ongrad
