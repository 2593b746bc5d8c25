// dw is the product of the patches, transposed, with dy. Its rows are (tap, input channel); pixels are summed over.
#include <algorithm>

#include "backends/cpu/conv/conv.h"
#include "backends/cpu/conv/correlation.h"
#include "backends/cpu/reduce/reduce.h"

namespace ongrad {
namespace {

constexpr int64_t kWantedTasks = 32;
constexpr int64_t kColumnsPackedTogether = 128;
constexpr int64_t kMostPartialFloats = 1 << 19;

/// The bands are cut into chunks, each with its own partial sum. The shape alone decides how many.
class WeightGradientDriver {
 public:
  explicit WeightGradientDriver(const Convolution& conv)
      : conv_(conv),
        bands_(forward_correlation(conv)),
        panel_loops_(panel_loops_for(conv.precision, bands_.fewest_pixels())),
        depthwise_loops_(simd::depthwise_loops()),
        add_up_(simd::reduce_loops(ReduceOp::kSum).each_column),
        weight_count_(conv.taps() * conv.group_in() * conv.out_channels),
        partial_stride_(round_up(weight_count_, 16)),
        chunks_(std::clamp<int64_t>(kMostPartialFloats / weight_count_, 1, std::min(kWantedTasks, bands_.count()))),
        panels_per_group_(ceil_div(conv.group_out(), panel_loops_.width)),
        panels_(conv.is_depthwise() ? 1 : conv.groups * panels_per_group_),
        panels_together_(conv.groups > 1 ? 1 : std::min(panels_, kColumnsPackedTogether / panel_loops_.width)) {
    const std::vector<int64_t>& pixels = bands_.source_pixels();
    pixel_step_ = pixels.size() > 1 ? pixels[1] - pixels[0] : 1;
    full_segments_ = segments_of(pixels, 1, pixel_step_);
    short_segments_ = segments_of(std::span(pixels).first(bands_.fewest_pixels()), 1, pixel_step_);
    for (const int64_t tap : bands_.source_taps()) {
      for (int64_t channel = 0; channel < conv.group_in(); ++channel) {
        weight_rows_.push_back(std::ssize(patch_rows_) * conv.out_channels);
        patch_rows_.push_back(tap + channel);
      }
    }
  }

  Kernel kernel() const {
    const size_t partials = chunks_ > 1 ? chunks_ * partial_stride_ : 0;
    return {*this, partials * sizeof(float), (panel_floats() + bands_.scratch_floats()) * sizeof(float)};
  }

  void operator()(const KernelCall& call) const {
    float* partials = chunks_ > 1 ? call.shared<float>() : call.operand<float>(2);
    const int64_t splits = std::min(panels_, ceil_div(int64_t{4} * call.threads, chunks_));
    // If those are too few, threads also divide the rows, and each stages and packs the bands again.
    const int64_t rows = std::ssize(patch_rows_);
    const int64_t parts =
        conv_.is_depthwise() ? 1 : std::min(ceil_div(call.threads, chunks_ * splits), ceil_div(rows, 24));
    call.for_each_task(chunks_ * splits * parts, [&](int64_t task, std::byte* scratch) {
      const int64_t chunk = task / parts / splits;
      const int64_t split = task / parts % splits;
      const int64_t part = task % parts;
      sum_chunk(call, reinterpret_cast<float*>(scratch), chunk, partials + chunk * partial_stride_,
                {panels_ * split / splits, panels_ * (split + 1) / splits},
                {rows * part / parts, rows * (part + 1) / parts});
    });
    if (chunks_ == 1) return;
    call.for_each_range(weight_count_, chunks_, [&](int64_t begin, int64_t end) {
      add_up_(partials + begin, chunks_, end - begin, partial_stride_, call.operand<float>(2) + begin);
    });
  }

 private:
  struct Interval {
    int64_t begin, end;
  };

  int64_t panel_floats() const {
    return round_up(std::ssize(bands_.source_pixels()) * panel_loops_.width * panels_together_, 16);
  }

  void sum_chunk(const KernelCall& call, float* scratch, int64_t chunk, float* partial, Interval panels,
                 Interval rows) const {
    const auto [first_panel, end_panel] = panels;
    const int64_t first_band = bands_.count() * chunk / chunks_;
    if (conv_.is_depthwise()) std::fill_n(partial, weight_count_, 0.0F);
    for (int64_t index = first_band; index < bands_.count() * (chunk + 1) / chunks_; ++index) {
      const Bands::Band band = bands_.prepare(index, call.operand<float>(0), scratch + panel_floats());
      const float* dy = call.operand<float>(1) + band.target_offset;
      if (conv_.is_depthwise()) {
        depthwise_loops_.add_weight_gradient(bands_.depthwise(band), dy, partial);
        continue;
      }
      for (int64_t panel = first_panel; panel < end_panel; ++panel) {
        const int64_t group = panel / panels_per_group_;
        const int64_t column = panel % panels_per_group_ * panel_loops_.width;
        const int64_t columns = std::min(panel_loops_.width, conv_.group_out() - column);
        const int64_t channel = group * conv_.group_out() + column;
        const bool is_packed_already = conv_.out_channels == panel_loops_.row_length(columns) && panels_ == 1;
        const int64_t place = (panel - first_panel) % panels_together_;
        if (!is_packed_already && place == 0) {
          const int64_t together = std::min(panels_together_, end_panel - panel) * panel_loops_.width;
          panel_loops_.pack(
              {dy + channel, band.pixels, std::min(together, conv_.group_out() - column), conv_.out_channels, 1},
              scratch);
        }
        panel_loops_.multiply({.a = band.source + group * conv_.group_in(),
                               .a_rows = patch_rows_.data() + rows.begin,
                               .a_step = pixel_step_,
                               .segments = band.pixels == bands_.fewest_pixels() ? short_segments_ : full_segments_,
                               .panel = is_packed_already ? dy : scratch + place * panel_loops_.width * band.pixels,
                               .c = partial + channel,
                               .c_rows = weight_rows_.data() + rows.begin,
                               .rows = rows.end - rows.begin,
                               .columns = columns,
                               .bias = nullptr,
                               .accumulate = index > first_band});
      }
    }
  }

  Convolution conv_;
  Bands bands_;
  PanelLoops panel_loops_;
  DepthwiseLoops depthwise_loops_;
  ReduceLoop add_up_;
  int64_t weight_count_, partial_stride_, chunks_, panels_per_group_, panels_, panels_together_;
  int64_t pixel_step_;
  std::vector<Segment> full_segments_, short_segments_;
  std::vector<int64_t> patch_rows_, weight_rows_;
};

}  // namespace

Kernel conv_weight_gradient_kernel(const Convolution& conv) { return WeightGradientDriver(conv).kernel(); }

}  // namespace ongrad
