// Batches of arrays, in an order that a seed decides and a checkpoint can resume.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "base/tensor.h"
#include "data/images.h"
#include "data/ragged_rows.h"

namespace ongrad {

class Communicator;
class Model;
struct BatchAxes;

/// What the loader pads a target with.
inline constexpr int64_t kPaddingLabel = -100;

struct Batch {
  NamedTensors inputs;
  Tensor target = {};          // may be none
  Tensor sample_weights = {};  // one for each row, or none
  /// In place of a target: what the model makes of these.
  NamedTensors target_inputs = {};
  /// If the loader has padded the rows: 0 where it did, whether or not that is an input too.
  Tensor mask = {};
  /// Whether that padding is in the inputs, and not only in the target.
  bool has_padded_inputs = false;
};

/// Cuts arrays into batches along their first axis. An epoch has each row once, and ends with a short batch.
/// With "windows", every batch is instead a full run of consecutive rows: from a random start if it shuffles, and
/// otherwise in turn, with the last moved back to fit.
class DataLoader {
 public:
  /// Where iterating goes on.
  struct Position {
    std::string description;
    uint64_t epoch = 0;
    int64_t batch = 0;
    uint64_t fingerprint = 0;
  };

  /// Options: the record "data_loader". It keeps `data`, and copies only the rows of a batch.
  DataLoader(Batch data, std::string_view options_json);

  /// From now on, it gives only this rank's part of each batch. That may be empty. Every rank must call it.
  void shard(Communicator& communicator);
  bool is_sharded() const { return ranks_ > 1; }

  int64_t batch_count() const;

  /// All that decides which rows a batch has.
  std::string description() const;
  /// Of the data as it is now.
  uint64_t fingerprint() const;
  /// For a loader of row numbers: takes the fingerprint of the data that they stand for.
  void stand_for(const DataLoader& data) { stated_fingerprint_ = data.fingerprint(); }

  /// The next epoch, from its start unless `seek` has said otherwise. The seed and its number decide its order.
  Position begin_epoch();
  /// After the batch that was last filled.
  Position position() const;
  void seek(const Position& position);
  /// The first epoch that has not been begun, and a way to count one as begun.
  uint64_t next_order() const;
  void skip_past(uint64_t epoch);

  /// For each of the inputs, then of the target's inputs, and then the target: the axis that has its rows, or kWhole.
  using RowAxes = std::vector<int64_t>;
  /// For an input without rows, such as a sample rate, which goes into each batch as it is.
  static constexpr int64_t kWhole = -1;
  /// For one that has the steps of rows of different lengths.
  static constexpr int64_t kPadded = -2;

  /// By what the model declares. With none, only a scalar has no rows. Refuses an input that has too few or too many.
  RowAxes row_axes_for(const Model* model) const;

  enum class Use { kTraining, kValidation, kWholeBatch };

  /// Reuses the tensors of `batch` where their types allow. Only training moves the position, and augments images.
  void fill(uint64_t epoch, int64_t index, const RowAxes& axes, Batch& batch, Use use = Use::kTraining);

 private:
  void count_rows();
  void check_ragged_data();
  bool has_ragged_inputs() const;
  void check_images();
  void arrange(uint64_t epoch);
  /// Whether the image transform has made the batch's tensor.
  bool transforms(const Tensor& source, bool is_input, const ImageTransform::Rows& rows, Tensor& target);
  void gather_rows(const Tensor& source, int64_t axis, int64_t first, int64_t count, Tensor& target,
                   double filler = 0) const;

  int64_t row_axis_of(const NamedTensor& feed, const Model& model, const BatchAxes& batch_axes) const;
  int64_t target_row_axis(const BatchAxes& batch_axes) const;
  void require_rows(const Tensor& tensor, int64_t axis, const std::string& subject) const;

  Batch data_;
  std::string counted_;  // what the number of rows was taken from
  int64_t rows_ = 0, batch_size_ = 0;
  std::optional<RaggedRows> ragged_;
  std::optional<ImageTransform> images_;
  std::string mask_;  // the input that it adds, if any
  bool shuffle_ = false, windows_ = false, groups_ = false;
  uint64_t seed_ = 0;
  int64_t rank_ = 0;
  std::atomic<int64_t> ranks_ = 1;
  std::atomic<uint64_t> stated_fingerprint_ = 0;
  mutable std::mutex mutex_;
  Position next_, reached_;
  std::vector<int64_t> order_;
  uint64_t arranged_epoch_ = 0;
};

}  // namespace ongrad
