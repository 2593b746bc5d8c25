#include "backends/cpu/conv/correlation.h"

#include <algorithm>
#include <numeric>

#include "base/layout.h"

namespace ongrad {
namespace {

constexpr int64_t kBandSourceFloats = 16384;
constexpr int64_t kFewestBandPixels = 48;
constexpr int64_t kMostBandPixels = 256;

Strides pixel_strides(const Shape& shape, int64_t channels) {
  Strides strides = row_major_strides(shape);
  for (int64_t& stride : strides) stride *= channels;
  return strides;
}

}  // namespace

Correlation forward_correlation(const Convolution& conv) {
  const Window& window = conv.window;
  Correlation result{conv.images,
                     conv.in_channels,
                     conv.out_channels,
                     window.input,
                     window.output,
                     window.output,
                     window.strides,
                     Shape(window.rank(), 1),
                     Shape(window.rank(), 0),
                     {}};
  for_each_index(window.kernel, [&](const Shape& tap) {
    Shape shift(window.rank());
    for (size_t axis = 0; axis < window.rank(); ++axis) shift[axis] = window.input_position(axis, 0, tap[axis]);
    result.taps.push_back({shift, std::ssize(result.taps)});
  });
  return result;
}

std::vector<Correlation> input_gradient_correlations(const Convolution& conv) {
  const Window& window = conv.window;
  const std::vector<Correlation::Tap> forward_taps = forward_correlation(conv).taps;
  Shape phase_counts(window.rank());
  for (size_t axis = 0; axis < window.rank(); ++axis)
    phase_counts[axis] = std::min(window.strides[axis], window.input[axis]);
  std::vector<Correlation> phases;
  for_each_index(phase_counts, [&](const Shape& phase) {
    Correlation result{conv.images, conv.out_channels,       conv.in_channels, window.output, window.input,
                       {},          Shape(window.rank(), 1), window.strides,   phase,         {}};
    for (size_t axis = 0; axis < window.rank(); ++axis) {
      result.grid.push_back(ceil_div(window.input[axis] - phase[axis], window.strides[axis]));
    }
    for (auto tap = forward_taps.rbegin(); tap != forward_taps.rend(); ++tap) {
      Shape shift;
      for (size_t axis = 0; axis < window.rank(); ++axis) {
        const int64_t distance = phase[axis] - tap->shift[axis];
        if (distance % window.strides[axis] == 0) shift.push_back(distance / window.strides[axis]);
      }
      if (shift.size() == window.rank()) result.taps.push_back({shift, tap->index});
    }
    phases.push_back(std::move(result));
  });
  return phases;
}

Bands::Bands(Correlation correlation)
    : correlation_(std::move(correlation)),
      row_pixels_(element_count(std::span(correlation_.grid).subspan(1))),
      source_strides_(pixel_strides(correlation_.source, correlation_.source_channels)),
      target_strides_(pixel_strides(correlation_.target, correlation_.target_channels)),
      source_image_(element_count(correlation_.source) * correlation_.source_channels),
      target_image_(element_count(correlation_.target) * correlation_.target_channels) {
  const Correlation& c = correlation_;
  choose_size();
  for (size_t axis = 0; axis < c.grid.size(); ++axis) {
    const auto [least, most] =
        std::ranges::minmax_element(c.taps, {}, [&](const auto& tap) { return tap.shift[axis]; });
    lowest_.push_back(c.taps.empty() ? 0 : least->shift[axis]);
    reach_.push_back(c.taps.empty() ? 0 : most->shift[axis] - lowest_[axis]);
    box_.push_back(((axis == 0 ? rows_ : c.grid[axis]) - 1) * c.source_step[axis] + reach_[axis] + 1);
    const int64_t last = (c.grid[axis] - 1) * c.source_step[axis] + lowest_[axis] + reach_[axis];
    staged_ |= !c.taps.empty() && (lowest_[axis] < 0 || last >= c.source[axis]);
  }
  read_strides_ = staged_ ? pixel_strides(box_, c.source_channels) : source_strides_;
  image_stride_ = staged_ ? element_count(box_) * c.source_channels : source_image_;
  fill_tables();
}

void Bands::choose_size() {
  const Correlation& c = correlation_;
  const int64_t floats_per_pixel = c.source_channels * element_count(c.source_step);
  const int64_t wanted = std::clamp(kBandSourceFloats / floats_per_pixel, kFewestBandPixels, kMostBandPixels);
  // Every band stages the rows around it too, so it should have a few of its own.
  const int64_t fewest_rows = c.taps.size() > 1 ? 4 : 1;
  bands_per_image_ = ceil_div(c.grid[0], std::max(wanted / row_pixels_, fewest_rows));
  rows_ = ceil_div(c.grid[0], bands_per_image_);
  bands_per_image_ = ceil_div(c.grid[0], rows_);
  if (bands_per_image_ == 1) images_ = std::clamp<int64_t>(wanted / (rows_ * row_pixels_), 1, c.images);
}

void Bands::fill_tables() {
  const Correlation& c = correlation_;
  Shape points = c.grid;
  points[0] = rows_;
  for (int64_t image = 0; image < images_; ++image) {
    for_each_index(points, [&](const Shape& point) {
      source_pixels_.push_back(image * image_stride_);
      target_pixels_.push_back(image * target_image_);
      for (size_t axis = 0; axis < point.size(); ++axis) {
        source_pixels_.back() += point[axis] * c.source_step[axis] * read_strides_[axis];
        target_pixels_.back() += (c.origin[axis] + point[axis] * c.target_step[axis]) * target_strides_[axis];
      }
    });
  }
  for (const Correlation::Tap& tap : c.taps) {
    int64_t offset = 0;
    for (size_t axis = 0; axis < tap.shift.size(); ++axis) {
      offset += (tap.shift[axis] - (staged_ ? lowest_[axis] : 0)) * read_strides_[axis];
    }
    source_taps_.push_back(offset);
    tap_indices_.push_back(tap.index);
  }
}

/// Copies positions `first` to `first + count` along `axis`, and the box along the axes inside it.
void Bands::stage(size_t axis, int64_t first, int64_t count, const float* from, float* to) const {
  const int64_t begin = std::clamp<int64_t>(-first, 0, count);
  const int64_t end = std::clamp(correlation_.source[axis] - first, begin, count);
  const int64_t stride = read_strides_[axis];
  std::fill(to, to + begin * stride, 0.0F);
  if (axis + 1 < box_.size()) {
    for (int64_t i = begin; i < end; ++i) {
      stage(axis + 1, lowest_[axis + 1], box_[axis + 1], from + (first + i) * source_strides_[axis], to + i * stride);
    }
  } else if (begin < end) {
    std::copy_n(from + (first + begin) * stride, (end - begin) * stride, to + begin * stride);
  }
  std::fill(to + end * stride, to + count * stride, 0.0F);
}

Bands::Band Bands::prepare(int64_t index, const float* source, float* scratch) const {
  const Correlation& c = correlation_;
  const int64_t first_image = index / bands_per_image_ * images_;
  const int64_t first_row = index % bands_per_image_ * rows_;
  const int64_t images = std::min(images_, c.images - first_image);
  const int64_t rows = std::min(rows_, c.grid[0] - first_row);
  source += first_image * source_image_;
  for (int64_t image = 0; staged_ && image < images; ++image) {
    stage(0, first_row * c.source_step[0] + lowest_[0], (rows - 1) * c.source_step[0] + reach_[0] + 1,
          source + image * source_image_, scratch + image * image_stride_);
  }
  return {staged_ ? scratch : source + first_row * c.source_step[0] * source_strides_[0],
          first_image * target_image_ + first_row * c.target_step[0] * target_strides_[0], images * rows * row_pixels_};
}

std::vector<Segment> segments_of(std::span<const int64_t> offsets, int64_t depth, int64_t step) {
  std::vector<Segment> segments;
  for (const int64_t offset : offsets) {
    if (!segments.empty() && segments.back().a_offset + segments.back().depth * step == offset) {
      segments.back().depth += depth;
    } else {
      segments.push_back({offset, depth});
    }
  }
  return segments;
}

}  // namespace ongrad
