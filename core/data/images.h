// Images that stay uint8 in memory, and become normalized and augmented floats as each batch is made.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/tensor.h"

namespace ongrad {

class Options;

class ImageTransform {
 public:
  /// The rows of one batch. With no key, nothing is random.
  struct Rows {
    std::span<const int64_t> numbers;
    std::optional<uint64_t> key;
    int64_t first_draw;  // Row i draws from the stream `first_draw + i` of the key, whichever rank it is on.
  };

  /// Nothing if the options of the record "data_loader" ask for no transform.
  static std::optional<ImageTransform> from(Options& options);
  static bool is_image(const Tensor& tensor);

  /// For each input that `is_image`. All must have one size.
  void admit(const Tensor& images, const std::string& subject);
  /// For the other tensors, after those. It refuses one that may describe pixels, and that it could not move with them.
  void admit_companion(const Tensor& tensor, const std::string& subject) const;
  /// Whether it has a value for each pixel, as a mask does, and so moves with the images.
  bool follows_pixels(const Tensor& tensor) const { return augments() && pixels_of(tensor).has_value(); }

  /// Both reuse `batch` if it has as many rows.
  void convert(const Tensor& images, const Rows& rows, Tensor& batch);
  /// By the nearest pixel, so labels stay labels.
  void follow(const Tensor& source, const Rows& rows, Tensor& batch);

  /// Its settings, for a checkpoint to compare.
  std::string description() const;

 private:
  /// How a row's elements lie.
  struct Pixels {
    int64_t channels, height, width;
    bool has_channels_last;

    int64_t channel_step() const { return has_channels_last ? 1 : height * width; }
    int64_t column_step() const { return has_channels_last ? channels : 1; }
  };

  /// For each position along one axis of the result: the two of the source that it lies between.
  struct Taps {
    std::vector<int32_t> first, second;
    std::vector<float> share;  // of the second

    void aim(int64_t size, double start, double extent, int64_t shift, bool flips);
    int32_t nearest(int64_t i) const { return share[i] > 0.5F ? second[i] : first[i]; }
  };

  bool augments() const { return flips_ || shift_ > 0 || least_area_ < 1; }
  static std::optional<Pixels> layout_of_images(const Shape& shape);
  std::optional<Pixels> pixels_of(const Tensor& tensor) const;
  void aim(const Rows& rows, int64_t row);
  void convert_row(const uint8_t* image, const Pixels& from, float* result);

  double scale_ = 1;
  std::vector<double> mean_, deviation_;
  bool gives_channels_last_ = false, flips_ = false;
  int64_t shift_ = 0;
  double least_area_ = 1;
  int64_t height_ = 0, width_ = 0;

  // These are kept so that a warm batch allocates nothing.
  Taps down_, across_;
  std::vector<float> line_;
};

}  // namespace ongrad
