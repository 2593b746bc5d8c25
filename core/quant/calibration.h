// Choosing the ranges that training starts from. Below 8 bits, a range is narrowed to where the squared error is least.
#pragma once

#include <vector>

#include "quant/quantizers.h"
#include "quant/samples.h"

namespace ongrad::quant {

/// One for each site: uint8, with one scale and zero point.
std::vector<Quantizer> calibrate_activations(Model& model, const std::vector<Site>& sites, const Samples& samples,
                                             int64_t bits);

/// int8, symmetric, with a scale for each position along the axis.
Quantizer calibrate_weights(const Tensor& weights, std::optional<int64_t> axis, int64_t bits);

}  // namespace ongrad::quant
