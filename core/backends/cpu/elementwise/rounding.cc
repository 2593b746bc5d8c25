#include "backends/cpu/elementwise/rounding.h"

#include "backends/cpu/movement/copy.h"
#include "backends/cpu/reduce/reduce.h"

namespace ongrad {
namespace {

/// The elements in memory order, as runs that have one channel, or else every channel in turn.
struct Runs {
  explicit Runs(const Rounding& rounding)
      : lowest(rounding.lowest),
        highest(rounding.highest),
        elements(rounding.x.count()),
        channels(rounding.axis ? rounding.x.shape[*rounding.axis] : 1) {
    constexpr int64_t kLongestRun = 4096;
    const int64_t stride = channels > 1 ? rounding.x.strides[rounding.axis.value_or(0)] : kLongestRun;
    varies = stride == 1;
    length = varies ? channels : stride;
    count = ceil_div(elements, length);
  }

  /// `operands` start at x, the scale and the zero point.
  RoundingRun at(int64_t run, void* const* operands) const {
    const int64_t first = run * length;
    const int64_t channel = varies ? 0 : run % channels;
    const auto operand = [&](int index) { return static_cast<float*>(operands[index]); };
    return {std::min(length, elements - first),
            lowest,
            highest,
            operand(0) + first,
            operand(1) + channel,
            operand(2) + channel,
            operand(3) + first};
  }

  float lowest, highest;
  int64_t elements, channels, length, count;
  bool varies;
};

using GradientRun = std::function<void(void* const* operands, int64_t run, float* scale_sums, float* zero_sums)>;

Kernel summed_by_column(const Runs& runs, const GradientRun& run_one) {
  const auto sum_rows = [=](void* const* operands, int64_t first, int64_t end, float* scale_sums, float* zero_sums) {
    for (float* sums : {scale_sums, zero_sums}) std::fill_n(sums, runs.channels, 0.0F);
    for (int64_t run = first; run < end; ++run) run_one(operands, run, scale_sums, zero_sums);
  };
  return column_sums_kernel(1, runs.count, runs.channels, 5, sum_rows);
}

Kernel summed_by_run(const Runs& runs, const GradientRun& run_one) {
  const auto run_all = [=, add_up = simd::reduce_loops(ReduceOp::kSum).each_column](const KernelCall& call) {
    auto* scale_sums = call.shared<float>();
    float* zero_sums = scale_sums + runs.count;
    std::fill_n(scale_sums, 2 * runs.count, 0.0F);
    call.for_each_range(runs.count, runs.length, [&](int64_t first, int64_t end) {
      for (int64_t run = first; run < end; ++run) run_one(call.operands, run, scale_sums + run, zero_sums + run);
    });
    add_up(scale_sums, runs.count / runs.channels, runs.channels, runs.channels, call.operands[5]);
    add_up(zero_sums, runs.count / runs.channels, runs.channels, runs.channels, call.operands[6]);
  };
  return {run_all, 2 * runs.count * sizeof(float)};
}

}  // namespace

Kernel rounding_kernel(const Rounding& rounding) {
  const Runs runs(rounding);
  Kernel kernel{[runs, loop = simd::rounding_loops(runs.varies).forward](const KernelCall& call) {
    call.for_each_range(runs.count, runs.length, [&](int64_t first, int64_t end) {
      for (int64_t run = first; run < end; ++run) loop(runs.at(run, call.operands));
    });
  }};
  kernel.overwrites = {{0, 0}};
  return named("quantization", 4 * runs.elements, std::move(kernel));
}

Kernel rounding_gradient_kernel(const Rounding& rounding, const Layout& dy) {
  const Runs runs(rounding);
  // Any other dy is first copied to where dx goes.
  const bool is_in_order = dy.permuted(rounding.x.axis_order()).is_contiguous();
  const GradientRun run_one = [=, loop = simd::rounding_loops(runs.varies).gradient](
                                  void* const* operands, int64_t index, float* scale_sums, float* zero_sums) {
    RoundingRun run = runs.at(index, operands + 1);
    run.dy = is_in_order ? static_cast<const float*>(operands[0]) + index * runs.length : run.result;
    run.scale_sums = scale_sums;
    run.zero_sums = zero_sums;
    loop(run);
  };
  Kernel kernel = runs.varies ? summed_by_column(runs, run_one) : summed_by_run(runs, run_one);
  if (is_in_order) {
    kernel.overwrites = {{0, 0}, {1, 0}};
  } else {
    kernel.run = [copy = StridedCopy(dy, rounding.x), rest = std::move(kernel.run)](const KernelCall& call) {
      copy(call, call.operand<std::byte>(0), call.operand<std::byte>(4));
      rest(call);
    };
  }
  return named("quantization", 8 * runs.elements, std::move(kernel));
}

}  // namespace ongrad
