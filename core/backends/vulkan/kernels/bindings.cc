// Which kernel runs each primitive.
#include <algorithm>

#include "backends/vulkan/kernels/kernels.h"
#include "primitives/checks.h"
#include "primitives/elementwise.h"
#include "primitives/matmul.h"
#include "primitives/normalization.h"
#include "primitives/random.h"
#include "primitives/scans.h"
#include "primitives/softmax.h"

namespace ongrad::vulkan {
namespace {

DeviceKernel noise_kernel(const Step& step, const UniformNoise& noise) {
  const int64_t count = step.outputs[0].layout.count();
  return {
      "other",
      0,
      {{{"noise"}, Fields().add(input_of(step, 0), output_of(step), Wide{noise.stream}, count), groups_for(count)}}};
}

/// For those with a random key or packed bytes among their inputs, which may be of any dtype.
FoundKernel kernel_with_own_dtypes(const Step& step, const Primitive& primitive) {
  if (const auto* noise = primitive.as<UniformNoise>()) return noise_kernel(step, *noise);
  if (const auto* unpack = primitive.as<Unpack>()) return unpack_kernel(step, *unpack);
  if (const auto* product = primitive.as<PackedMatMul>()) return packed_matmul_kernel(step, *product);
  if (const auto* forward = primitive.as<Attention>()) return attention_kernel(step, forward->settings, false);
  if (const auto* gradient = primitive.as<AttentionGradient>()) return attention_kernel(step, gradient->settings, true);
  return {};
}

FoundKernel kernel_along_rows(const Step& step, const Primitive& primitive) {
  using enum RowPass;
  if (const auto* softmax = primitive.as<Softmax>())
    return row_kernel(step, kSoftmax, softmax->takes_log, softmax->axis);
  if (const auto* softmax = primitive.as<SoftmaxGradient>())
    return row_kernel(step, kSoftmaxGradient, softmax->takes_log, softmax->axis);
  if (primitive.as<SoftmaxTotals>() != nullptr) return row_kernel(step, kTotals, false);
  if (const auto* norm = primitive.as<NormalizeRows>())
    return row_kernel(step, kNormalize, norm->centers, -1, norm->epsilon);
  if (const auto* norm = primitive.as<NormalizeRowsGradient>())
    return row_kernel(step, kNormalizeGradient, norm->centers);
  if (primitive.as<CumulativeSum>() != nullptr) return cumulative_sum_kernel(step);
  return {};
}

FoundKernel kernel_of(const Step& step, const Primitive& primitive, const Absorbed& absorbed) {
  if (primitive.is_check()) return check_kernel(step, absorbed.finite_factor);
  if (const auto* link = primitive.as<Elementwise>())
    return chain_kernel(step, one_link_chain(link->op, layouts_of(step.inputs), step.outputs[0].layout));
  if (const auto* concat = primitive.as<Concat>()) return concat_kernel(step, concat->axis);
  if (const auto* update = primitive.as<UpdateRegion>()) return update_region_kernel(step, *update);
  if (primitive.as<MatMul>() != nullptr) return matmul_kernel(step, absorbed.rectifies);
  if (const auto* conv = primitive.as<Conv>()) return conv_kernel(step, *conv, absorbed.rectifies);
  if (const auto* pool = primitive.as<Pool>()) return pool_kernel(step, *pool);
  if (const auto* reduce = primitive.as<Reduce>()) return reduce_kernel(step, *reduce);
  if (const auto* test = primitive.as<AllFinite>()) return all_finite_kernel(step, test->factor);
  if (primitive.as<CenteredSums>() != nullptr) return column_sums_kernel(step, nullptr);
  if (const auto* sums = primitive.as<GatedSums>()) return column_sums_kernel(step, &sums->gate);
  if (const auto* gather = primitive.as<Gather>()) return gather_kernel(step, *gather);
  if (const auto* scatter = primitive.as<Scatter>()) return scatter_kernel(step, *scatter);
  if (primitive.as<FirstOccurrence>() != nullptr) return first_occurrence_kernel(step);
  return kernel_along_rows(step, primitive);
}

template <class... Kinds>
bool is_one_of(const Primitive& primitive) {
  return ((primitive.as<Kinds>() != nullptr) || ...);
}

}  // namespace

FoundKernel find_kernel(const Step& step, const Absorbed& absorbed) {
  const Primitive* primitive = step.primitive();
  if (FoundKernel found = primitive != nullptr ? kernel_with_own_dtypes(step, *primitive) : FoundKernel()) return found;
  const auto is_known_dtype = [](const Location& location) { return is_device_dtype(location.layout.dtype); };
  if (!std::ranges::all_of(step.inputs, is_known_dtype) || !std::ranges::all_of(step.outputs, is_known_dtype))
    return {};
  if (step.is_copy()) return copy_kernel(step);
  if (const auto* chain = std::get_if<ElementChain>(&step.work)) return chain_kernel(step, *chain);
  return primitive != nullptr ? kernel_of(step, *primitive, absorbed) : FoundKernel();
}

bool prefers_kernel(const Primitive& primitive, const Values& inputs) {
  if (is_one_of<Attention, AttentionGradient>(primitive)) return suits_attention_tiles(inputs);
  return is_one_of<Softmax, SoftmaxGradient, SoftmaxTotals, NormalizeRows, NormalizeRowsGradient, CenteredSums,
                   GatedSums, Unpack>(primitive);
}

}  // namespace ongrad::vulkan
