// Rewrites of a schedule that only a device gains from. They come before its memory is laid out.
#pragma once

#include <map>

#include "backends/vulkan/kernels/kernels.h"

namespace ongrad::vulkan {

/// Drops each ReLU that a product can apply as it stores, and each AllFinite that only its check reads. Returns what
/// the remaining steps must do in their place, by the buffer of their last output.
std::map<int, Absorbed> absorb_neighbours(Schedule& schedule);

struct PlacedStep {
  Step step;
  FoundKernel kernel;  // none for a step of the host
};

/// Holds the host's steps back until something needs them, so that one wait for the device serves many.
std::vector<PlacedStep> delay_host_steps(std::vector<PlacedStep> steps, const std::vector<Buffer>& buffers);

}  // namespace ongrad::vulkan
