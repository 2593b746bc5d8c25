// Checks. Each sets its status, which the plan reads with all the others before it writes a variable.
#include "primitives/checks.h"

#include <limits>

#include "backends/vulkan/kernels/kernels.h"

namespace ongrad::vulkan {
namespace {

/// Those of check.comp.
enum class CheckPass { kFlags, kIndices, kSameBytes, kFinite, kReport };

struct CheckRecord {
  Address x;
  int64_t count;
  std::optional<Address> other = {};
  int64_t extent = 0, width = 0;
  double most = 0;
};

Dispatch check_dispatch(const Step& step, CheckPass pass, const CheckRecord& record) {
  const int64_t threads = ceil_div(record.count, 8);
  return {shader_with("check", pass),
          Fields().add(output_of(step, step.outputs.size() - 1), record.x, record.other,
                       Wide{static_cast<uint64_t>(record.extent)}, record.count, threads, record.width, record.most),
          groups_for(threads)};
}

}  // namespace

FoundKernel check_kernel(const Step& step, std::optional<double> finite_factor) {
  const Primitive& primitive = *step.primitive();
  const Layout& x = step.inputs[0].layout;
  CheckRecord record{input_of(step, 0), x.count()};
  CheckRecord report{input_of(step, step.inputs.size() - 1), std::min<int64_t>(x.count(), 1)};
  report.width = static_cast<int64_t>(size_of(step.inputs.back().layout.dtype));
  CheckPass pass = CheckPass::kFlags;
  if (finite_factor) {
    pass = CheckPass::kFinite;
    record.most = std::numeric_limits<float>::max() / *finite_factor;
  } else if (const auto* indices = primitive.as<CheckIndices>()) {
    pass = CheckPass::kIndices;
    std::tie(record.other, record.extent) = std::pair(output_of(step), indices->extent);
  } else if (primitive.as<Guard>() != nullptr) {
    pass = CheckPass::kSameBytes;
    std::tie(record.other, record.count) = std::pair(report.x, x.count() * report.width);
    std::tie(report.x, report.width) = std::pair(record.x, std::min<int64_t>(record.count, 8));
  }
  DeviceKernel kernel{"check", 0, {check_dispatch(step, pass, record)}};
  if (primitive.as<CheckFinite>() == nullptr)
    kernel.dispatches.push_back(check_dispatch(step, CheckPass::kReport, report));
  return kernel;
}

}  // namespace ongrad::vulkan
