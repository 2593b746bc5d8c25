// The tuned driver of the forward convolution and of its input gradient, which are both correlations.
#include "backends/cpu/conv/conv.h"

#include <algorithm>
#include <array>

#include "backends/cpu/conv/correlation.h"
#include "backends/cpu/conv/depthwise.h"
#include "backends/cpu/conv/winograd.h"
#include "backends/cpu/isa.h"

namespace ongrad {
namespace {

class CorrelationDriver {
 public:
  CorrelationDriver(const Convolution& conv, ConvPass pass)
      : conv_(conv),
        forward_(pass == ConvPass::kForward),
        panel_loops_(panel_loops_for(conv.precision, conv.taps() * (forward_ ? conv.group_in() : conv.group_out()))),
        depthwise_loops_(simd::depthwise_loops()),
        depth_(forward_ ? conv.group_in() : conv.group_out()),
        columns_(forward_ ? conv.group_out() : conv.group_in()),
        panels_per_group_(ceil_div(columns_, panel_loops_.width)),
        panels_(conv.is_depthwise() ? 0 : conv.groups * panels_per_group_) {
    for (Correlation& correlation :
         forward_ ? std::vector{forward_correlation(conv)} : input_gradient_correlations(conv)) {
      Bands bands(std::move(correlation));
      std::vector<Segment> segments = segments_of(bands.source_taps(), depth_, 1);
      const int64_t panel_floats = std::ssize(bands.source_taps()) * depth_ * panel_loops_.row_length(columns_at(0));
      most_bands_ = std::max(most_bands_, bands.count());
      stage_floats_ = std::max(stage_floats_, bands.scratch_floats());
      phases_.push_back({std::move(bands), std::move(segments), packed_floats_, panel_floats});
      packed_floats_ += panels_ * panel_floats;
    }
  }

  Kernel kernel() const { return {*this, packed_floats_ * sizeof(float), stage_floats_ * sizeof(float)}; }

  void operator()(const KernelCall& call) const {
    call.for_each_range(panels_, conv_.taps() * depth_ * panel_loops_.width, [&](int64_t begin, int64_t end) {
      for (int64_t panel = begin; panel < end; ++panel) pack(call, panel);
    });
    // With too few bands to go round, threads share a band and take some panels each.
    const int64_t splits = std::max<int64_t>(std::min(panels_, ceil_div(int64_t{4} * call.threads, most_bands_)), 1);
    call.for_each_task(most_bands_ * splits, [&](int64_t task, std::byte* scratch) {
      const int64_t split = task % splits;
      for (const Phase& phase : phases_) {  // Phases interleave in the target, so one thread does them all.
        if (task / splits >= phase.bands.count()) continue;
        const Bands::Band band =
            phase.bands.prepare(task / splits, call.operand<float>(0), reinterpret_cast<float*>(scratch));
        correlate(call, phase, band, panels_ * split / splits, panels_ * (split + 1) / splits);
      }
    });
  }

 private:
  struct Phase {
    Bands bands;
    std::vector<Segment> segments;
    int64_t packed_offset, panel_floats;

    float* panel(const KernelCall& call, int64_t index) const {
      return call.shared<float>() + packed_offset + index * panel_floats;
    }
  };

  int64_t group_of(int64_t panel) const { return panel / panels_per_group_; }
  int64_t column_in_group(int64_t panel) const { return panel % panels_per_group_ * panel_loops_.width; }
  int64_t columns_at(int64_t panel) const { return std::min(panel_loops_.width, columns_ - column_in_group(panel)); }

  void pack(const KernelCall& call, int64_t panel) const {
    const int64_t depth_stride = forward_ ? conv_.out_channels : 1;
    const int64_t column_stride = forward_ ? 1 : conv_.out_channels;
    const float* weights =
        call.operand<float>(1) + group_of(panel) * conv_.group_out() + column_in_group(panel) * column_stride;
    for (const Phase& phase : phases_) {
      float* packed = phase.panel(call, panel);
      for (const int64_t tap : phase.bands.tap_indices()) {
        const float* block = weights + tap * conv_.group_in() * conv_.out_channels;
        panel_loops_.pack({block, depth_, columns_at(panel), depth_stride, column_stride}, packed);
        packed += depth_ * panel_loops_.row_length(columns_at(panel));
      }
    }
  }

  void correlate(const KernelCall& call, const Phase& phase, const Bands::Band& band, int64_t first_panel,
                 int64_t end_panel) const {
    const Bands& bands = phase.bands;
    const float* bias = conv_.has_bias ? call.operand<float>(2) : nullptr;
    float* target = call.operand<float>(conv_.has_bias ? 3 : 2) + band.target_offset;
    if (conv_.is_depthwise()) {
      return depthwise_loops_.correlate(bands.depthwise(band), call.operand<float>(1), bias, target);
    }
    for (int64_t panel = first_panel; panel < end_panel; ++panel) {
      const int64_t channel = group_of(panel) * columns_ + column_in_group(panel);
      panel_loops_.multiply({.a = band.source + group_of(panel) * depth_,
                             .a_rows = bands.source_pixels().data(),
                             .a_step = 1,
                             .segments = phase.segments,
                             .panel = phase.panel(call, panel),
                             .c = target + channel,
                             .c_rows = bands.target_pixels().data(),
                             .rows = band.pixels,
                             .columns = columns_at(panel),
                             .bias = bias != nullptr ? bias + channel : nullptr,
                             .accumulate = false});
    }
  }

  Convolution conv_;
  bool forward_;
  PanelLoops panel_loops_;
  DepthwiseLoops depthwise_loops_;
  int64_t depth_, columns_;  // the channels of one group, in the source and in the target
  int64_t panels_per_group_, panels_;
  int64_t most_bands_ = 0, stage_floats_ = 0, packed_floats_ = 0;
  std::vector<Phase> phases_;
};

Kernel best_kernel(const Convolution& conv, ConvPass pass) {
  const bool is_empty = conv.images == 0 || conv.in_channels == 0 || conv.out_channels == 0 ||
                        element_count(conv.window.input) == 0 || element_count(conv.window.output) == 0;
  if (!is_tuned(conv.dtype) || is_empty) return reference::conv_kernel(conv, pass);
  if (const int64_t side = winograd_side(conv, pass); side > 0) return winograd_kernel(conv, pass, side);
  return pass == ConvPass::kWeightGradient ? conv_weight_gradient_kernel(conv) : CorrelationDriver(conv, pass).kernel();
}

}  // namespace

Kernel conv_kernel(const Convolution& conv, ConvPass pass) {
  const int64_t pixels = conv.images * element_count(conv.window.output);
  return named(name_of(pass), 2 * pixels * conv.taps() * conv.group_in() * conv.out_channels, best_kernel(conv, pass));
}

}  // namespace ongrad
