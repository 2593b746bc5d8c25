#include "train/data_loader.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/checksum.h"
#include "base/error.h"
#include "base/options.h"
#include "base/random.h"
#include "distributed/communicator.h"
#include "train/fingerprint.h"

namespace ongrad {

DataLoader::DataLoader(Batch data, std::string_view options_json) : data_(std::move(data)) {
  Options options(options_json, "the data loader");
  batch_size_ = options.get<int64_t>("batch_size", 64);
  shuffle_ = options.get("shuffle", true);
  seed_ = options.get<uint64_t>("seed", 0);
  windows_ = options.get("windows", false);
  options.finish();
  require(batch_size_ > 0, "batch_size is ", batch_size_, "; expected at least 1");
  require(!data_.inputs.empty(), "the data loader has no inputs");

  const auto describe = [](const NamedTensor& input) {
    return input.name.empty() ? "the input" : "input " + in_quotes(input.name);
  };
  const NamedTensor& first = data_.inputs.front();
  rows_ = first.tensor.shape().empty() ? 0 : first.tensor.shape().front();
  require(rows_ > 0, describe(first), " is ", first.tensor.type(), "; expected at least one row");
  const auto check_rows = [&](const Tensor& tensor, const std::string& subject) {
    require(!tensor.shape().empty() && tensor.shape().front() == rows_, subject, " is ", tensor.type(), "; expected ",
            rows_, " rows, like ", describe(first));
  };
  for (const NamedTensor& input : data_.inputs) check_rows(input.tensor, describe(input));
  for (const NamedTensor& input : data_.target_inputs) check_rows(input.tensor, describe(input) + " of the target");
  if (data_.target) check_rows(data_.target, "the target");
  if (data_.sample_weights) check_rows(data_.sample_weights, "the sample weights");
  batch_size_ = std::min(batch_size_, rows_);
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
                 shuffle_ ? text_of(", shuffled by seed ", seed_) : "");
}

uint64_t DataLoader::fingerprint() const {
  return stated_fingerprint_ != 0 ? stated_fingerprint_.load() : fingerprint_of(data_);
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
  }
  arranged_epoch_ = epoch;
}

void DataLoader::gather_rows(const Tensor& source, int64_t first, int64_t count, Tensor& target) const {
  if (!target || target.shape().front() != count) {
    TensorType type = source.type();
    type.shape.front() = count;
    target = Tensor::uninitialized(std::move(type));
  }
  const size_t row_bytes = source.byte_size() / rows_;
  for (int64_t i = 0; i < count; ++i)
    std::copy_n(source.data() + order_[first + i] * row_bytes, row_bytes, target.data() + i * row_bytes);
}

void DataLoader::fill(uint64_t epoch, int64_t index, Batch& batch, Use use) {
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
  for (const auto feeds : {&Batch::inputs, &Batch::target_inputs}) {
    (batch.*feeds).resize((data_.*feeds).size());
    for (size_t i = 0; i < (data_.*feeds).size(); ++i) {
      (batch.*feeds)[i].name = (data_.*feeds)[i].name;
      gather_rows((data_.*feeds)[i].tensor, first, count, (batch.*feeds)[i].tensor);
    }
  }
  if (use == Use::kTraining) reached_ = {{}, epoch, index + 1};
  if (data_.target) gather_rows(data_.target, first, count, batch.target);
  if (data_.sample_weights) gather_rows(data_.sample_weights, first, count, batch.sample_weights);
}

}  // namespace ongrad
