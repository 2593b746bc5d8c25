// Turns a convolution into tables of offsets, so that no patch is ever copied out of the image.
#pragma once

#include <vector>

#include "backends/cpu/conv/conv.h"
#include "backends/cpu/conv/depthwise.h"
#include "backends/cpu/gemm/panel.h"

namespace ongrad {

/// For each point i of `grid`: target[origin + i * target_step] = sum over taps of source[i * source_step + shift]
/// times that tap's weights. Positions outside the source read as zero.
struct Correlation {
  struct Tap {
    Shape shift;
    int64_t index;  // in the weights
  };

  int64_t images, source_channels, target_channels;
  Shape source, target, grid;
  Shape source_step, target_step, origin;
  std::vector<Tap> taps;  // by ascending shift
};

Correlation forward_correlation(const Convolution& conv);

/// One for each phase of the stride, so that no zeros are multiplied.
std::vector<Correlation> input_gradient_correlations(const Convolution& conv);

/// Cuts a correlation into bands that fit the cache: a few small images, or some rows of a large one.
/// A band that reaches into the padding is staged in scratch, inside a border of zeros.
class Bands {
 public:
  struct Band {
    const float* source;    // add `source_pixels()` and `source_taps()`
    int64_t target_offset;  // add `target_pixels()`
    int64_t pixels;
  };

  explicit Bands(Correlation correlation);

  int64_t count() const { return ceil_div(correlation_.images, images_) * bands_per_image_; }
  /// Bands have two sizes at most: this, and that of the pixel tables.
  int64_t fewest_pixels() const {
    return ((correlation_.images - 1) % images_ + 1) * ((correlation_.grid[0] - 1) % rows_ + 1) * row_pixels_;
  }
  int64_t scratch_floats() const { return staged_ ? images_ * image_stride_ : 0; }
  Band prepare(int64_t index, const float* source, float* scratch) const;
  DepthwiseBand depthwise(const Band& band) const {
    return {band.source,  source_pixels_.data(), target_pixels_.data(),       band.pixels,
            source_taps_, tap_indices_.data(),   correlation_.source_channels};
  }

  const std::vector<int64_t>& source_pixels() const { return source_pixels_; }
  const std::vector<int64_t>& target_pixels() const { return target_pixels_; }
  const std::vector<int64_t>& source_taps() const { return source_taps_; }
  const std::vector<int64_t>& tap_indices() const { return tap_indices_; }

 private:
  void choose_size();
  void fill_tables();
  void stage(size_t axis, int64_t first, int64_t count, const float* from, float* to) const;

  Correlation correlation_;
  int64_t images_ = 1, rows_ = 1, bands_per_image_ = 1, row_pixels_;
  Shape lowest_, reach_;  // of the taps' shifts: the least, and how far the others go past it
  Shape box_;             // the part of the source that one image of a band reads
  bool staged_ = false;
  Shape source_strides_, target_strides_, read_strides_;
  int64_t source_image_, target_image_, image_stride_ = 0;
  std::vector<int64_t> source_pixels_, target_pixels_, source_taps_, tap_indices_;
};

/// Joins stretches of `depth` steps from each offset, where one begins as the last ends.
std::vector<Segment> segments_of(std::span<const int64_t> offsets, int64_t depth, int64_t step);

}  // namespace ongrad
