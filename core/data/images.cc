#include "data/images.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/error.h"
#include "base/options.h"
#include "base/random.h"

namespace ongrad {
namespace {

bool counts_channels(int64_t size) { return size == 1 || size == 3 || size == 4; }

double for_channel(const std::vector<double>& list, int64_t channel) { return list[list.size() == 1 ? 0 : channel]; }

}  // namespace

std::optional<ImageTransform> ImageTransform::from(Options& options) {
  const std::optional<double> scale = options.get_positive("scale");
  const auto mean = options.get<std::vector<double>>("mean");
  const auto deviation = options.get<std::vector<double>>("std");
  const auto layout = options.get<std::string>("layout");
  ImageTransform transform;
  transform.scale_ = scale.value_or(1.0 / 255);
  transform.mean_ = mean.value_or(std::vector{0.0});
  transform.deviation_ = deviation.value_or(std::vector{1.0});
  transform.gives_channels_last_ = layout == "channels_last";
  transform.flips_ = options.value<bool>("flip");
  transform.shift_ = options.value<int64_t>("shift");
  transform.least_area_ = options.value<double>("crop");
  require(!layout || layout == "channels_first" || layout == "channels_last", "layout is ",
          in_quotes(layout.value_or("")), "; expected 'channels_first' or 'channels_last'");
  require(std::ranges::all_of(transform.deviation_, [](double each) { return each > 0; }), "std must be above 0");
  require(transform.shift_ >= 0, "shift cannot be negative");
  require(transform.least_area_ > 0 && transform.least_area_ <= 1, "crop is ", transform.least_area_,
          "; expected a share of the area, above 0 and at most 1");
  if (!scale && !mean && !deviation && !layout && !transform.augments()) return std::nullopt;
  return transform;
}

bool ImageTransform::is_image(const Tensor& tensor) {
  return tensor.dtype() == DType::kUInt8 && (tensor.shape().size() == 3 || tensor.shape().size() == 4);
}

std::optional<ImageTransform::Pixels> ImageTransform::layout_of_images(const Shape& shape) {
  if (shape.size() == 3) return Pixels{1, shape[1], shape[2], false};
  if (counts_channels(shape[1]) == counts_channels(shape[3])) return std::nullopt;
  return counts_channels(shape[1]) ? Pixels{shape[1], shape[2], shape[3], false}
                                   : Pixels{shape[3], shape[1], shape[2], true};
}

std::optional<ImageTransform::Pixels> ImageTransform::pixels_of(const Tensor& tensor) const {
  const Shape& shape = tensor.shape();
  const auto has_pixels_at = [&](size_t axis) { return shape[axis] == height_ && shape[axis + 1] == width_; };
  if (shape.size() == 3 && has_pixels_at(1)) return Pixels{1, height_, width_, false};
  if (shape.size() != 4 || has_pixels_at(1) == has_pixels_at(2)) return std::nullopt;
  return Pixels{shape[has_pixels_at(1) ? 3 : 1], height_, width_, has_pixels_at(1)};
}

void ImageTransform::admit(const Tensor& images, const std::string& subject) {
  const std::optional<Pixels> found = layout_of_images(images.shape());
  require(found && images.count() > 0, subject, " is ", images.type(),
          "; expected images with 1, 3 or 4 channels, on either axis 1 or the last, and not on both");
  const Pixels& pixels = found.value();
  require(pixels.height * pixels.width <= std::numeric_limits<int32_t>::max() / 4, subject, " has too many pixels");
  require(height_ == 0 || (pixels.height == height_ && pixels.width == width_), subject, " is ", images.type(),
          ", and the other images are ", height_, " by ", width_);
  for (const auto& [name, list] : {std::pair("mean", &mean_), std::pair("std", &deviation_)}) {
    require(list->size() == 1 || std::ssize(*list) == pixels.channels, name, " has ", list->size(),
            " numbers; expected one, or one for each of the ", pixels.channels, " channels of ", subject);
  }
  require(shift_ < std::min(pixels.height, pixels.width), "shift is ", shift_, " pixels, and ", subject, " is only ",
          pixels.height, " by ", pixels.width);
  std::tie(height_, width_) = std::pair(pixels.height, pixels.width);
}

void ImageTransform::admit_companion(const Tensor& tensor, const std::string& subject) const {
  require(height_ > 0, "the options for images need an input of uint8, such as [rows, height, width, channels]");
  require(!augments() || tensor.shape().size() < 3 || (pixels_of(tensor) && tensor.dtype() != DType::kString), subject,
          " is ", tensor.type(), ", so it cannot be flipped, shifted or cropped with images of ", height_, " by ",
          width_);
}

std::string ImageTransform::description() const {
  std::string text = text_of("images times ", static_cast<float>(scale_));
  for (const auto& [word, list] : {std::pair(" less", &mean_), std::pair(" over", &deviation_)}) {
    text += word;
    for (const double number : *list) text += text_of(" ", static_cast<float>(number));
  }
  return text_of(text, gives_channels_last_ ? ", channels last" : "", flips_ ? ", flipped" : "",
                 shift_ > 0 ? text_of(", shifted by ", shift_) : "",
                 least_area_ < 1 ? text_of(", cropped to ", static_cast<float>(least_area_)) : "");
}

// Positions past an edge repeat the edge, so a mask needs no label for what lies outside.
void ImageTransform::Taps::aim(int64_t size, double start, double extent, int64_t shift, bool flips) {
  first.resize(size);
  second.resize(size);
  share.resize(size);
  const auto last = static_cast<double>(size - 1);
  const double step = extent / static_cast<double>(size);
  for (int64_t i = 0; i < size; ++i) {
    const double middle = static_cast<double>((flips ? size - 1 - i : i) - shift) + 0.5;
    const double position = std::clamp(start + middle * step - 0.5, 0.0, last);
    first[i] = static_cast<int32_t>(position);
    second[i] = std::min(first[i] + 1, static_cast<int32_t>(last));
    share[i] = static_cast<float>(position - first[i]);
  }
}

void ImageTransform::aim(const Rows& rows, int64_t row) {
  const auto height = static_cast<double>(height_);
  const auto width = static_cast<double>(width_);
  if (!rows.key) {
    down_.aim(height_, 0, height, 0, false);
    return across_.aim(width_, 0, width, 0, false);
  }
  const uint64_t key = random_bits(*rows.key, rows.first_draw + row);
  const auto offset = [&](int draw) {
    return static_cast<int64_t>(random_bits(key, draw) % (2 * shift_ + 1)) - shift_;
  };
  const double side = std::sqrt(least_area_ + (1 - least_area_) * random_uniform(key, 0));
  down_.aim(height_, (1 - side) * height * random_uniform(key, 1), side * height, offset(2), false);
  across_.aim(width_, (1 - side) * width * random_uniform(key, 3), side * width, offset(4),
              flips_ && random_uniform(key, 5) < 0.5F);
}

void ImageTransform::convert_row(const uint8_t* image, const Pixels& from, float* result) {
  const Pixels to{from.channels, height_, width_, gives_channels_last_};
  const int64_t width = width_;
  const int64_t length = width * from.column_step();  // of a line, in the source
  const int64_t from_step = from.column_step();
  const int64_t to_step = to.column_step();
  const int32_t* left = across_.first.data();
  const int32_t* right = across_.second.data();
  const float* shares = across_.share.data();
  line_.resize(length);
  float* line = line_.data();
  for (int64_t y = 0; y < height_; ++y) {
    for (int64_t channel = 0; channel < from.channels; ++channel) {
      if (channel == 0 || !from.has_channels_last) {
        const uint8_t* above = image + channel * from.channel_step() + down_.first[y] * length;
        const uint8_t* below = image + channel * from.channel_step() + down_.second[y] * length;
        const float share = down_.share[y];
        for (int64_t i = 0; i < length; ++i)
          line[i] = static_cast<float>(above[i]) + share * static_cast<float>(below[i] - above[i]);
      }
      const auto factor = static_cast<float>(scale_ / for_channel(deviation_, channel));
      const auto bias = static_cast<float>(-for_channel(mean_, channel) / for_channel(deviation_, channel));
      const float* own = line + (from.has_channels_last ? channel : 0);
      float* out = result + channel * to.channel_step() + y * width * to_step;
      if (least_area_ == 1) {
        for (int64_t x = 0; x < width; ++x) out[x * to_step] = own[left[x] * from_step] * factor + bias;
        continue;
      }
      for (int64_t x = 0; x < width; ++x) {
        const float value = own[left[x] * from_step];
        out[x * to_step] = (value + shares[x] * (own[right[x] * from_step] - value)) * factor + bias;
      }
    }
  }
}

void ImageTransform::convert(const Tensor& images, const Rows& rows, Tensor& batch) {
  const Pixels from = layout_of_images(images.shape()).value();
  const int64_t count = std::ssize(rows.numbers);
  if (!batch || batch.shape()[0] != count) {
    batch =
        Tensor::uninitialized({DType::kFloat32, gives_channels_last_ ? Shape{count, height_, width_, from.channels}
                                                                     : Shape{count, from.channels, height_, width_}});
  }
  const int64_t size = from.channels * height_ * width_;
  for (int64_t row = 0; row < count; ++row) {
    aim(rows, row);
    convert_row(images.data<uint8_t>() + rows.numbers[row] * size, from, batch.data<float>() + row * size);
  }
}

void ImageTransform::follow(const Tensor& source, const Rows& rows, Tensor& batch) {
  const Pixels pixels = pixels_of(source).value();
  const int64_t count = std::ssize(rows.numbers);
  if (!batch || batch.shape()[0] != count) {
    TensorType type = source.type();
    type.shape[0] = count;
    batch = Tensor::uninitialized(std::move(type));
  }
  const int64_t planes = pixels.has_channels_last ? 1 : pixels.channels;
  const auto bytes = static_cast<int64_t>(size_of(source.dtype())) * pixels.column_step();
  std::byte* next = batch.data();
  for (int64_t row = 0; row < count; ++row) {
    aim(rows, row);
    for (int64_t line = 0; line < planes * height_; ++line) {
      const int64_t plane = rows.numbers[row] * planes + line / height_;
      const std::byte* from = source.data() + (plane * height_ + down_.nearest(line % height_)) * width_ * bytes;
      for (int64_t x = 0; x < width_; ++x) next = std::copy_n(from + across_.nearest(x) * bytes, bytes, next);
    }
  }
}

}  // namespace ongrad
