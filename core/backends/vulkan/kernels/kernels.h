// The device's kernels. Each takes a step whose layouts the CPU's binding has accepted, and whose dtypes shaders know.
#pragma once

#include "backends/vulkan/kernels/kernel.h"
#include "primitives/assembly.h"
#include "primitives/attention.h"
#include "primitives/batch_norm.h"
#include "primitives/convolution.h"
#include "primitives/indexing.h"
#include "primitives/packing.h"
#include "primitives/pooling.h"
#include "primitives/reductions.h"

namespace ongrad::vulkan {

/// What a kernel does for a step that it has absorbed.
struct Absorbed {
  bool rectifies = false;                    // A product applies ReLU.
  std::optional<double> finite_factor = {};  // CheckFinite reads the tensor itself, as AllFinite would.
};

FoundKernel find_kernel(const Step& step, const Absorbed& absorbed = {});
/// Whether a kernel is better than the decomposition, for a primitive that has one.
bool prefers_kernel(const Primitive& primitive, const Values& inputs);

// chains.cc
FoundKernel chain_kernel(const Step& step, const ElementChain& chain);
FoundKernel copy_kernel(const Step& step);
FoundKernel concat_kernel(const Step& step, int64_t axis);
FoundKernel update_region_kernel(const Step& step, const UpdateRegion& update);
/// Gives the output the first input's elements, unless the kernel works in place.
void keep_base(const Step& step, DeviceKernel& kernel);

// products.cc
FoundKernel matmul_kernel(const Step& step, bool rectifies);
FoundKernel packed_matmul_kernel(const Step& step, const PackedMatMul& product);
FoundKernel unpack_kernel(const Step& step, const Unpack& unpack);

// convolutions.cc
FoundKernel conv_kernel(const Step& step, const Conv& conv, bool rectifies);
FoundKernel pool_kernel(const Step& step, const Pool& pool);

// reductions.cc
FoundKernel reduce_kernel(const Step& step, const Reduce& reduce);
FoundKernel all_finite_kernel(const Step& step, double factor);
FoundKernel column_sums_kernel(const Step& step, const Gate* gate);
/// From x and dy: for each result, the sum of their products. Outside the image, x is zero.
DeviceKernel product_sums_kernel(const Step& step, const std::array<Walk, 2>& kept, const std::array<Walk, 2>& reduced,
                                 const Place& image);

// rows.cc
enum class RowPass { kSoftmax, kSoftmaxGradient, kTotals, kNormalize, kNormalizeGradient };
/// `variant` is the softmax's logarithm, or a normalization that centers.
FoundKernel row_kernel(const Step& step, RowPass pass, bool variant, int64_t axis = -1, double epsilon = 0);
FoundKernel cumulative_sum_kernel(const Step& step);

// lookups.cc
FoundKernel gather_kernel(const Step& step, const Gather& gather);
FoundKernel scatter_kernel(const Step& step, const Scatter& scatter);
FoundKernel first_occurrence_kernel(const Step& step);

// checks.cc
FoundKernel check_kernel(const Step& step, std::optional<double> finite_factor);

// attention.cc
bool suits_attention_tiles(const Values& inputs);
FoundKernel attention_kernel(const Step& step, const AttentionSettings& settings, bool is_gradient);

}  // namespace ongrad::vulkan
