// Reductions along any axes, in one stage or two.
#include <algorithm>
#include <bit>
#include <limits>

#include "backends/vulkan/kernels/kernels.h"

namespace ongrad::vulkan {
namespace {

/// What reduce.comp combines.
enum class Terms { kFloats, kIntegers, kFinite, kCentered, kGated, kProducts };

struct Reduction {
  Terms terms;
  ReduceOp op;
  DType dtype;  // of the results
  Address x;
  Walk kept, reduced;
  std::vector<Address> results;
  Gate gate = {};
  std::optional<Address> dy = {}, mean = {}, scale = {}, shift = {};
  std::optional<Walk> dy_kept = {}, dy_reduced = {};
  Place image = {};
};

int64_t identity_of(ReduceOp op, DType dtype) {
  if (op == ReduceOp::kSum || dtype == DType::kFloat32) return 0;
  return visit_dtype(dtype, [&]<class T>(T) {
    return static_cast<int64_t>(op == ReduceOp::kMax ? std::numeric_limits<T>::lowest()
                                                     : std::numeric_limits<T>::max());
  });
}

/// How a group's threads divide into results and the lanes that share each. Neighbours read neighbouring elements.
struct Lanes {
  explicit Lanes(const Reduction& reduction) : are_neighbours(reduction.reduced.spacing() < reduction.kept.spacing()) {
    const uint64_t results = reduction.kept.count();
    const uint64_t most = are_neighbours ? kGroupSize : kGroupSize / std::min<uint64_t>(std::bit_ceil(results), 64);
    count = static_cast<int64_t>(std::bit_floor(std::clamp<uint64_t>(reduction.reduced.count() / 4, 1, most)));
    groups = ceil_div(reduction.kept.count(), kGroupSize / count);
  }

  bool are_neighbours;
  int64_t count, groups;
};

Dispatch stage_of(const Reduction& sum, int64_t parts) {
  const Lanes lanes(sum);
  const int64_t length = sum.reduced.count();
  return {
      shader_with("reduce", sum.terms, sum.op),
      Fields().add(sum.image, sum.x, sum.kept, sum.reduced, sum.results.front(), sum.results.back(),
                   Wide{static_cast<uint64_t>(identity_of(sum.op, sum.dtype))}, sum.kept.count(), length, parts,
                   ceil_div(length, parts), lanes.count, stored_dtype(sum.dtype), lanes.are_neighbours, sum.gate.kind,
                   sum.gate.low, sum.gate.high, sum.dy, sum.mean, sum.scale, sum.shift, sum.dy_kept, sum.dy_reduced),
      lanes.groups * parts,
      false,
      false,
      2e4 * static_cast<double>(ceil_div(length + 1, parts * lanes.count))};
}

DeviceKernel kernel_of(const Step& step, Reduction reduction) {
  const int64_t count = reduction.kept.count();
  DeviceKernel kernel{"reduction", count * reduction.reduced.count(), {}};
  if (count == 0) return kernel;
  // Parts keep the device busy, and each thread's sum short enough to be accurate.
  const Lanes lanes(reduction);
  const int64_t terms = reduction.reduced.count() / lanes.count;
  const int64_t parts = std::max({std::min(terms / 32, 1024 / lanes.groups), terms / 1024, int64_t{1}});
  if (parts == 1) {
    kernel.dispatches.push_back(stage_of(reduction, 1));
    return kernel;
  }
  const std::vector<Address> results = reduction.results;
  const int64_t bytes = round_up(parts * count * static_cast<int64_t>(size_of(reduction.dtype)), 16);
  for (int64_t i = 0; i < std::ssize(results); ++i) reduction.results[i] = scratch_of(step, true, i * bytes);
  kernel.needs.scratch_bytes = results.size() * bytes;
  kernel.dispatches.push_back(stage_of(reduction, parts));
  for (int64_t i = 0; i < std::ssize(results); ++i) {
    const Reduction last{reduction.dtype == DType::kFloat32 ? Terms::kFloats : Terms::kIntegers,
                         reduction.op,
                         reduction.dtype,
                         scratch_of(step, false, i * bytes),
                         Walk::line(count),
                         Walk::line(parts, count),
                         {results[i]}};
    kernel.dispatches.push_back(stage_of(last, 1));
  }
  return kernel;
}

}  // namespace

FoundKernel reduce_kernel(const Step& step, const Reduce& reduce) {
  const Layout& x = step.inputs[0].layout;
  Axes kept;
  Axes reduced;
  for (const int64_t axis : x.axis_order())
    (std::ranges::count(reduce.axes, axis) > 0 ? reduced : kept).push_back(axis);
  return kernel_of(step, {x.dtype == DType::kFloat32 ? Terms::kFloats : Terms::kIntegers,
                          reduce.op,
                          x.dtype,
                          buffer_of(0),
                          Walk::over(x, kept),
                          Walk::over(x, reduced).from({}),
                          {output_of(step)}});
}

FoundKernel all_finite_kernel(const Step& step, double factor) {
  return kernel_of(step, {Terms::kFinite,
                          ReduceOp::kMin,
                          DType::kBool,
                          input_of(step, 0),
                          {},
                          Walk::line(step.inputs[0].layout.count()),
                          {output_of(step)},
                          {.high = std::numeric_limits<float>::max() / factor}});
}

FoundKernel column_sums_kernel(const Step& step, const Gate* gate) {
  const Layout& x = step.inputs[0].layout;
  const int64_t rows = x.shape.end()[-2];
  const int64_t columns = x.shape.back();
  Reduction sums{Terms::kCentered,
                 ReduceOp::kSum,
                 x.dtype,
                 input_of(step, gate != nullptr ? 1 : 0),
                 Walk::line(x.shape.size() == 3 ? x.shape[0] : 1, rows * columns).then(columns, {1}),
                 Walk::line(rows, columns),
                 {output_of(step, 0), output_of(step, 1)}};
  sums.mean = input_of(step, step.inputs.size() - 1);
  if (gate != nullptr) {
    sums.terms = Terms::kGated;
    sums.gate = *gate;
    std::tie(sums.dy, sums.scale, sums.shift) = std::tuple(input_of(step, 0), input_of(step, 2), input_of(step, 3));
  }
  return kernel_of(step, sums);
}

DeviceKernel product_sums_kernel(const Step& step, const std::array<Walk, 2>& kept, const std::array<Walk, 2>& reduced,
                                 const Place& image) {
  Reduction sums{Terms::kProducts, ReduceOp::kSum, DType::kFloat32,  input_of(step, 0),
                 kept[0],          reduced[0],     {output_of(step)}};
  std::tie(sums.dy, sums.dy_kept, sums.dy_reduced, sums.image) =
      std::tuple(input_of(step, 1), kept[1], reduced[1], image);
  return kernel_of(step, sums);
}

}  // namespace ongrad::vulkan
