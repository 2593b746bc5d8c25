#include "backends/cpu/conv/pool.h"

#include <limits>

#include "backends/cpu/isa.h"
#include "base/error.h"

namespace ongrad {
namespace {

/// For each target position, the source positions that it reads.
struct Neighbours {
  std::vector<int32_t> starts{0};
  std::vector<int32_t> items;

  int64_t size() const { return std::ssize(starts) - 1; }
  std::span<const int32_t> of(int64_t i) const { return {items.data() + starts[i], items.data() + starts[i + 1]}; }
  void end_list() {
    require(items.size() <= std::numeric_limits<int32_t>::max(), "the pooling window is too large");
    starts.push_back(static_cast<int32_t>(items.size()));
  }
};

Neighbours along_axis(const Window& window, size_t axis, bool adjoint) {
  std::vector<std::vector<int32_t>> lists(adjoint ? window.input[axis] : window.output[axis]);
  for (int64_t out = 0; out < window.output[axis]; ++out) {
    for (int64_t tap = 0; tap < window.kernel[axis]; ++tap) {
      const int64_t in = window.input_position(axis, out, tap);
      if (in >= 0 && in < window.input[axis])
        lists[adjoint ? in : out].push_back(static_cast<int32_t>(adjoint ? out : in));
    }
  }
  Neighbours result;
  for (const std::vector<int32_t>& list : lists) {
    result.items.insert(result.items.end(), list.begin(), list.end());
    result.end_list();
  }
  return result;
}

/// For each target line, the first pixels of the source lines that it reads.
Neighbours lines_of(const Window& window, bool adjoint) {
  const Shape& source = adjoint ? window.output : window.input;
  Neighbours lines{{0, 1}, {0}};
  for (size_t axis = 0; axis + 1 < window.rank(); ++axis) {
    const Neighbours inner = along_axis(window, axis, adjoint);
    const auto stride = static_cast<int32_t>(element_count(std::span(source).subspan(axis + 1)));
    Neighbours joined;
    for (int64_t i = 0; i < lines.size() * inner.size(); ++i) {
      for (const int32_t outer : lines.of(i / inner.size())) {
        for (const int32_t position : inner.of(i % inner.size())) joined.items.push_back(outer + position * stride);
      }
      joined.end_list();
    }
    lines = std::move(joined);
  }
  return lines;
}

}  // namespace

Kernel pool_kernel(PoolPass pass, DType dtype, const Window& window, int64_t images, int64_t channels) {
  const int64_t inputs = element_count(window.input);
  const int64_t outputs = element_count(window.output);
  require(std::max(inputs, outputs) <= std::numeric_limits<int32_t>::max(),
          "pooling is limited to 2^31 pixels an image");
  const bool adjoint = pass == PoolPass::kSpread || pass == PoolPass::kSpreadToWinners;
  const bool reads_winners = pass == PoolPass::kTakeWinners || pass == PoolPass::kSpreadToWinners;
  const size_t winners_operand = reads_winners ? 1 : 2;
  const size_t pixel_bytes = channels * size_of(dtype);
  const size_t source_bytes = (adjoint ? outputs : inputs) * pixel_bytes;
  const size_t target_bytes = (adjoint ? inputs : outputs) * pixel_bytes;
  return named(
      "pooling", images * outputs * channels * element_count(window.kernel),
      {[=, loop = is_tuned(dtype) ? simd::pool_loop(pass) : reference::pool_loop(pass, dtype),
        lines = lines_of(window, adjoint),
        columns = along_axis(window, window.rank() - 1, adjoint)](const KernelCall& call) {
        const bool has_winners = reads_winners || pass == PoolPass::kMax;
        call.for_each_range(images * lines.size(), columns.size() * channels * 2, [&](int64_t begin, int64_t end) {
          for (int64_t i = begin; i < end; ++i) {
            const int64_t image = i / lines.size();
            const int64_t line = i % lines.size();
            loop(
                {.source = call.operand<std::byte>(0) + image * source_bytes,
                 .target = call.operand<std::byte>(reads_winners ? 2 : 1) + image * target_bytes,
                 .winners = has_winners ? call.operand<int32_t>(winners_operand) + image * outputs * channels : nullptr,
                 .rows = lines.of(line),
                 .column_starts = columns.starts.data(),
                 .columns = columns.items.data(),
                 .first_pixel = line * columns.size(),
                 .width = columns.size(),
                 .channels = channels});
          }
        });
      }});
}

}  // namespace ongrad
