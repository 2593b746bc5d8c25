// Kernels that work a row at a time.
#include <algorithm>
#include <bit>

#include "backends/vulkan/kernels/kernels.h"

namespace ongrad::vulkan {

FoundKernel row_kernel(const Step& step, RowPass pass, bool variant, int64_t axis, double epsilon) {
  const Layout& x = step.inputs[0].layout;
  axis = normalize_axis(axis, std::ssize(x.shape));
  Axes others = x.axis_order();
  std::erase(others, axis);
  const int64_t length = x.shape[axis];
  const int64_t count = Walk::over(x, others).count();
  // Where rows interleave, neighbouring threads do better to take neighbouring rows.
  const bool interleaves = x.strides[axis] > 1 && count >= 4 * kGroupSize;
  const auto lanes =
      static_cast<int64_t>(std::bit_floor(std::clamp<uint64_t>(length / 8, 1, interleaves ? 1 : kGroupSize)));

  Fields record;
  const auto add_rows = [&](bool exists, Address address, const Layout& layout) {
    exists ? record.add(address, Walk::over(layout, others), layout.strides[axis]) : record.add(Wide{0}, Wide{0}, 0);
  };
  const bool is_gradient = pass == RowPass::kSoftmaxGradient || pass == RowPass::kNormalizeGradient;
  add_rows(true, buffer_of(0), x);
  add_rows(is_gradient, buffer_of(1), step.inputs[is_gradient ? 1 : 0].layout);
  add_rows(pass != RowPass::kTotals, output_of(step), step.outputs[0].layout);
  if (pass == RowPass::kTotals) {
    record.add(Wide{0}, input_of(step, 1), output_of(step, 0), output_of(step, 1), output_of(step, 2));
  } else {
    std::optional<Address> inverse;
    if (pass == RowPass::kNormalize) inverse = output_of(step, 1);
    if (pass == RowPass::kNormalizeGradient) inverse = input_of(step, 2);
    record.add(inverse, Wide{0}, Wide{0}, Wide{0}, Wide{0});
  }
  record.add(count, length, lanes, epsilon);
  const bool normalizes = pass == RowPass::kNormalize || pass == RowPass::kNormalizeGradient;
  DeviceKernel kernel{normalizes ? "normalization" : "softmax",
                      x.count() * 4,
                      {{shader_with("rows", pass, variant), record, groups_for(count * lanes)}}};
  if (pass != RowPass::kTotals) kernel.needs.overwrites = {{0, 0}};
  return kernel;
}

FoundKernel cumulative_sum_kernel(const Step& step) {
  constexpr int64_t kLongestRow = 1 << 14;  // One thread takes it all, which the CPU does faster.
  const Layout& x = step.inputs[0].layout;
  const int64_t length = x.shape.back();
  if (length > kLongestRow) return {};
  const int64_t count = length > 0 ? x.count() / length : 0;
  const Fields record = Fields().add(input_of(step, 0), output_of(step), count, length, stored_dtype(x.dtype));
  return DeviceKernel{"reduction", x.count(), {{{"scan"}, record, groups_for(count)}}};
}

}  // namespace ongrad::vulkan
