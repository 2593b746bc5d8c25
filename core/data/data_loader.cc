#include "data/data_loader.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "base/checksum.h"
#include "base/error.h"
#include "base/options.h"
#include "base/random.h"
#include "base/strings.h"
#include "data/fingerprint.h"
#include "distributed/communicator.h"
#include "model/inputs.h"
#include "records/records.h"

namespace ongrad {

namespace {

std::string input_called(const NamedTensor& input) {
  return input.name.empty() ? "the input" : "input " + in_quotes(input.name);
}

Output tensor_fed_by(const NamedTensor& feed, const Model& model) {
  return feed.name.empty() && model.inputs().size() == 1 ? model.inputs()[0] : model.graph().find(feed.name);
}

/// A mask of one channel has the type of grey pictures, so those count only if they are the very same.
bool is_same_kind_of_picture(const Tensor& target, const Tensor& images) {
  if (!target || target.type() != images.type()) return false;
  const Shape& shape = images.shape();
  return target.data() == images.data() || (shape.size() == 4 && shape[1] != 1 && shape[3] != 1);
}

}  // namespace

DataLoader::DataLoader(Batch data, std::string_view options_json) : data_(std::move(data)) {
  Options options(options_json, "the data loader", &record_named("data_loader"));
  batch_size_ = options.value<int64_t>("batch_size");
  shuffle_ = options.value<bool>("shuffle");
  seed_ = options.value<uint64_t>("seed");
  windows_ = options.value<bool>("windows");
  if (const auto lengths = options.get<std::vector<int64_t>>("lengths")) ragged_.emplace(*lengths);
  const auto mask = options.value<std::string>("mask");
  groups_ = options.value<bool>("group_by_length") && ragged_;
  images_ = ImageTransform::from(options);
  options.finish();
  require(batch_size_ > 0, "batch_size is ", batch_size_, "; expected at least 1");
  require(!data_.inputs.empty(), "the data loader has no inputs");
  if (has_ragged_inputs() && std::ranges::count(data_.inputs, mask, &NamedTensor::name) == 0) mask_ = mask;
  ragged_ ? check_ragged_data() : count_rows();
  if (images_) check_images();
  batch_size_ = std::min(batch_size_, rows_);
}

bool DataLoader::has_ragged_inputs() const {
  return std::ranges::any_of(data_.inputs,
                             [&](const NamedTensor& input) { return ragged_ && ragged_->has_steps(input.tensor); });
}

void DataLoader::check_images() {
  ImageTransform& images = images_.value();
  require(!has_ragged_inputs(), "inputs of different lengths cannot have the options for images");
  NamedTensors others{{"the target", data_.target}, {"the sample weights", data_.sample_weights}};
  for (const NamedTensors* feeds : {&data_.inputs, &data_.target_inputs}) {
    for (const NamedTensor& feed : *feeds) {
      if (ImageTransform::is_image(feed.tensor)) {
        require_rows(feed.tensor, 0, input_called(feed));
        images.admit(feed.tensor, input_called(feed));
        require(!is_same_kind_of_picture(data_.target, feed.tensor), "the target is uint8 pictures like ",
                input_called(feed),
                ", but only inputs are scaled; give the target as float32, or as int64 if it holds labels");
      } else {
        others.push_back({input_called(feed), feed.tensor});
      }
    }
  }
  for (const auto& [subject, tensor] : others) {
    images.admit_companion(tensor, subject);
    if (images.follows_pixels(tensor)) require_rows(tensor, 0, subject);
  }
}

bool DataLoader::transforms(const Tensor& source, bool is_input, const ImageTransform::Rows& rows, Tensor& target) {
  if (!images_) return false;
  if (is_input && ImageTransform::is_image(source)) return images_->convert(source, rows, target), true;
  if (images_->follows_pixels(source)) return images_->follow(source, rows, target), true;
  return false;
}

void DataLoader::check_ragged_data() {
  require(!windows_ && data_.target_inputs.empty(),
          "rows of different lengths cannot have windows, or a second set of inputs");
  rows_ = ragged_->count();
  counted_ = "the lengths";
  if (!mask_.empty() && data_.inputs[0].name.empty()) data_.inputs[0].name = "input_ids";
  const auto check = [&](const Tensor& tensor, const std::string& subject) {
    if (!tensor || tensor.shape().empty()) return;
    require(ragged_->has_steps(tensor) ? tensor.dtype() != DType::kString : tensor.shape()[0] == rows_, subject, " is ",
            tensor.type(), "; expected numbers for each of the ", ragged_->steps(),
            " steps that the lengths add up to, or ", rows_, " rows");
  };
  for (const NamedTensor& input : data_.inputs) check(input.tensor, input_called(input));
  check(data_.target, "the target");
  check(data_.sample_weights, "the sample weights");
  const Tensor& target = data_.target;
  require(!target || !ragged_->has_steps(target) ||
              (is_integer(target.dtype()) && Tensor::filled({target.dtype(), {}}, -1).number_at(0) < 0),
          "the target is ", target.dtype(), "; expected signed integers, since its padding is the label -100");
}

void DataLoader::count_rows() {
  // Settings such as a sample rate have fewer axes than the data, and no axis as long as the target.
  const Tensor& labels = data_.target ? data_.target : data_.sample_weights;
  const int64_t labelled = labels && !labels.shape().empty() ? labels.shape()[0] : 0;
  const auto likeness_to_data = [&](const NamedTensor& input) {
    const Shape& shape = input.tensor.shape();
    return std::tuple(std::ranges::count(shape, labelled) > 0, std::min<size_t>(shape.size(), 2),
                      shape.size() == 1 ? shape[0] : 0);
  };
  const NamedTensor& leading = *std::ranges::max_element(data_.inputs, {}, likeness_to_data);
  const Shape& shape = leading.tensor.shape();
  rows_ = shape.empty() ? 0 : shape.size() > 2 && shape[1] == labelled ? labelled : shape[0];
  counted_ = input_called(leading);
  require(rows_ > 0, counted_, " is ", leading.tensor.type(), "; expected at least one row");
  if (data_.target) require_rows(data_.target, 0, "the target");
  if (data_.sample_weights) require_rows(data_.sample_weights, 0, "the sample weights");
}

void DataLoader::require_rows(const Tensor& tensor, int64_t axis, const std::string& subject) const {
  require(axis < std::ssize(tensor.shape()) && tensor.shape()[axis] == rows_, subject, " is ", tensor.type(),
          "; expected ", rows_, " rows, like ", counted_);
}

int64_t DataLoader::row_axis_of(const NamedTensor& feed, const Model& model, const BatchAxes& batch_axes) const {
  const Shape& shape = feed.tensor.shape();
  const Output input = tensor_fed_by(feed, model);
  const VariablePtr stored = input ? input.operation->variable : nullptr;
  const bool is_input = input && input.operation->kind == Operation::Kind::kInput;
  const std::optional<Shape> declared = stored ? stored->shape() : is_input ? input.type().shape : std::nullopt;
  if (!declared || declared->size() != shape.size()) return shape.empty() && !declared ? kWhole : 0;
  if (shape.empty() || batch_axes.shared.contains(input)) return kWhole;
  const auto has_rows = [&](int64_t axis) { return axis < std::ssize(shape) && shape[axis] == rows_; };
  // A loader of windows cuts a sequence along its steps.
  if (const auto known = batch_axes.of_inputs.find(input);
      known != batch_axes.of_inputs.end() && !(windows_ && has_rows(0))) {
    require(has_rows(known->second) || !has_rows(0), input_called(feed), " is ", feed.tensor.type(),
            " and has its batch along axis ", known->second,
            ", so the loader would cut it along its steps. Pass a list ",
            "of batches instead, or set windows to cut the steps on purpose");
    return known->second;
  }
  if (declared->front() != shape.front() || (has_rows(0) && !batch_axes.is_free)) return 0;
  return has_rows(1) && (*declared)[1] == kUnknownDim && shape.size() > 2
             ? 1
             : kWhole;  // 1 as in a state of several layers
}

/// The constructor has seen rows along the first axis. With as many steps as rows, they may lie along the second.
int64_t DataLoader::target_row_axis(const BatchAxes& batch_axes) const {
  const Shape& shape = data_.target.shape();
  if (windows_ || images_ || rows_ == 1 || shape.size() < 2 || shape[1] != rows_) return 0;
  require(batch_axes.of_output || !batch_axes.is_time_first, "the target is ", data_.target.type(),
          ", and the file does not say which of its first two axes is the batch; pass a list of batches instead");
  return batch_axes.of_output == 1 ? 1 : 0;
}

DataLoader::RowAxes DataLoader::row_axes_for(const Model* model) const {
  const BatchAxes batch_axes = model != nullptr ? batch_axes_of(*model) : BatchAxes();
  RowAxes axes;
  for (const NamedTensors* feeds : {&data_.inputs, &data_.target_inputs}) {
    for (const NamedTensor& feed : *feeds) {
      axes.push_back(ragged_ && ragged_->has_steps(feed.tensor)         ? kPadded
                     : images_ && ImageTransform::is_image(feed.tensor) ? 0
                     : model != nullptr                                 ? row_axis_of(feed, *model, batch_axes)
                     : feed.tensor.shape().empty()                      ? kWhole
                                                                        : 0);
      if (axes.back() >= 0)
        require_rows(feed.tensor, axes.back(), input_called(feed) + (feeds == &data_.inputs ? "" : " of the target"));
    }
  }
  if (data_.target) axes.push_back(ragged_ && ragged_->has_steps(data_.target) ? kPadded : target_row_axis(batch_axes));
  return axes;
}

void DataLoader::shard(Communicator& communicator) {
  const Meeting meeting(communicator, Purpose::kSharding, nullptr,
                        {crc32(description()), "a loader with another number of rows, batch size or seed"});
  Meeting::hold(communicator, Purpose::kSharding, nullptr,
                {fingerprint(), "other data, though a loader with a communicator must have all of it on every rank"});
  const std::lock_guard lock(mutex_);
  rank_ = communicator.rank();
  ranks_ = communicator.size();
}

int64_t DataLoader::batch_count() const { return ceil_div(rows_, batch_size_); }

std::string DataLoader::description() const {
  return text_of(rows_, " rows in ", windows_ ? "windows" : "batches", " of ", batch_size_,
                 shuffle_ ? text_of(", shuffled by seed ", seed_) : "", groups_ ? ", grouped by length" : "",
                 images_ ? ", " + images_->description() : "");
}

uint64_t DataLoader::fingerprint() const {
  return stated_fingerprint_ != 0 ? stated_fingerprint_.load()
                                  : fingerprint_of(data_) + (ragged_ ? 2 * (ragged_->fingerprint() + crc32(mask_)) : 0);
}

DataLoader::Position DataLoader::begin_epoch() {
  const std::lock_guard lock(mutex_);
  return reached_ = std::exchange(next_, {{}, next_.epoch + 1, 0});
}

DataLoader::Position DataLoader::position() const {
  const std::lock_guard lock(mutex_);
  return {description(), reached_.epoch, reached_.batch, fingerprint()};
}

void DataLoader::seek(const Position& position) {
  const std::lock_guard lock(mutex_);
  next_ = reached_ = position.batch < batch_count() ? position : Position{{}, position.epoch + 1, 0};
}

uint64_t DataLoader::next_order() const {
  const std::lock_guard lock(mutex_);
  return next_.epoch + (next_.batch > 0 ? 1 : 0);
}

void DataLoader::skip_past(uint64_t epoch) {
  const std::lock_guard lock(mutex_);
  if (next_.epoch <= epoch) next_ = {{}, epoch + 1, 0};
}

void DataLoader::arrange(uint64_t epoch) {
  if (!order_.empty() && (epoch == arranged_epoch_ || !shuffle_)) return;
  const uint64_t key = random_key(seed_, epoch);
  if (windows_) {
    order_.resize(batch_count() * batch_size_);
    const int64_t last_start = rows_ - batch_size_;
    for (int64_t first = 0; first < std::ssize(order_); first += batch_size_) {
      const int64_t start =
          shuffle_ ? static_cast<int64_t>(random_bits(key, first) % (last_start + 1)) : std::min(first, last_start);
      std::iota(order_.begin() + first, order_.begin() + first + batch_size_, start);
    }
  } else {
    order_.resize(rows_);
    std::iota(order_.begin(), order_.end(), 0);
    // Not std::shuffle, whose order differs between standard libraries.
    for (int64_t i = rows_ - 1; shuffle_ && i > 0; --i) std::swap(order_[i], order_[random_bits(key, i) % (i + 1)]);
    if (groups_) ragged_->group(order_, batch_size_, shuffle_ ? std::optional(key) : std::nullopt);
  }
  arranged_epoch_ = epoch;
}

void DataLoader::gather_rows(const Tensor& source, int64_t axis, int64_t first, int64_t count, Tensor& target,
                             double filler) const {
  if (axis == kPadded) return ragged_->pad(source, std::span(order_).subspan(first, count), filler, target);
  if (axis == kWhole) {
    if (!target) target = source.clone();
    std::copy_n(source.data(), source.byte_size(), target.data());
    return;
  }
  if (!target || target.shape()[axis] != count) {
    TensorType type = source.type();
    type.shape[axis] = count;
    target = Tensor::uninitialized(std::move(type));
  }
  const int64_t blocks = element_count(std::span(source.shape()).first(axis));
  const size_t row_bytes = source.byte_size() / std::max<int64_t>(blocks * rows_, 1);
  for (int64_t block = 0; block < blocks; ++block) {
    for (int64_t i = 0; i < count; ++i)
      std::copy_n(source.data() + (block * rows_ + order_[first + i]) * row_bytes, row_bytes,
                  target.data() + (block * count + i) * row_bytes);
  }
  hold_strings(target);
}

void DataLoader::fill(uint64_t epoch, int64_t index, const RowAxes& axes, Batch& batch, Use use) {
  require(index >= 0 && index < batch_count(), "there is no batch ", index, " among ", batch_count());
  const std::lock_guard lock(mutex_);
  arrange(epoch);
  int64_t first = index * batch_size_;
  int64_t count = std::min(batch_size_, std::ssize(order_) - first);
  if (use != Use::kWholeBatch) {
    const auto start_of = [&](int64_t rank) { return count / ranks_ * rank + std::min(rank, count % ranks_); };
    first += start_of(rank_);
    count = start_of(rank_ + 1) - start_of(rank_);
  }
  const ImageTransform::Rows rows{std::span(order_).subspan(first, count),
                                  use == Use::kTraining ? std::optional(~random_key(seed_, epoch)) : std::nullopt,
                                  first};
  auto axis = axes.begin();
  for (const auto feeds : {&Batch::inputs, &Batch::target_inputs}) {
    (batch.*feeds).resize((data_.*feeds).size());
    for (size_t i = 0; i < (data_.*feeds).size(); ++i) {
      (batch.*feeds)[i].name = (data_.*feeds)[i].name;
      const Tensor& source = (data_.*feeds)[i].tensor;
      if (!transforms(source, true, rows, (batch.*feeds)[i].tensor))
        gather_rows(source, *axis, first, count, (batch.*feeds)[i].tensor);
      ++axis;
    }
  }
  if (ragged_) ragged_->mask(std::span(order_).subspan(first, count), batch.mask);
  batch.has_padded_inputs = has_ragged_inputs();
  if (!mask_.empty()) batch.inputs.push_back({mask_, batch.mask});
  if (use == Use::kTraining) reached_ = {{}, epoch, index + 1};
  if (data_.target && !transforms(data_.target, false, rows, batch.target))
    gather_rows(data_.target, *axis, first, count, batch.target, kPaddingLabel);
  if (data_.sample_weights && !transforms(data_.sample_weights, false, rows, batch.sample_weights))
    gather_rows(data_.sample_weights, ragged_ && ragged_->has_steps(data_.sample_weights) ? kPadded : 0, first, count,
                batch.sample_weights);
}

}  // namespace ongrad
