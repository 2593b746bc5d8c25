// The three convolutions. All operands are contiguous and channels-last:
//   x [images, input..., in_channels]     y [images, output..., out_channels]
//   w [kernel..., in_channels / groups, out_channels]
#pragma once

#include "backends/cpu/kernel.h"
#include "primitives/convolution.h"
#include "primitives/window.h"

namespace ongrad {

struct Convolution {
  DType dtype;
  Window window;
  int64_t images, in_channels, out_channels, groups;
  bool has_bias;
  DType precision = DType::kFloat32;

  int64_t group_in() const { return in_channels / groups; }
  int64_t group_out() const { return out_channels / groups; }
  int64_t taps() const { return element_count(window.kernel); }
  bool is_depthwise() const { return groups > 1 && in_channels == groups && out_channels == groups; }
};

Kernel conv_kernel(const Convolution& conv, ConvPass pass);

/// The tuned driver for ConvPass::kWeightGradient.
Kernel conv_weight_gradient_kernel(const Convolution& conv);

namespace reference {
Kernel conv_kernel(const Convolution& conv, ConvPass pass);
}

}  // namespace ongrad
