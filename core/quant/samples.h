// The batches that calibration and the error report run on.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "data/data_loader.h"
#include "quant/survey.h"

namespace ongrad::quant {

/// Inputs to try a model on: a loader's, and then a list's. Going over them does not move the loader.
class Samples {
 public:
  Samples(std::shared_ptr<DataLoader> loader, std::vector<NamedTensors> listed)
      : loader_(std::move(loader)), listed_(std::move(listed)) {}

  int64_t count() const { return (loader_ ? loader_->batch_count() : 0) + std::ssize(listed_); }
  /// An error from `visit` is told which batch it is about.
  void for_each(const Model& model, const std::function<void(const NamedTensors&)>& visit,
                int64_t most = INT64_MAX) const;

  /// Of each tensor that the outputs need, for the first batch that reaches it. None may reach a branch of an If.
  ByTensor<TensorType> types_in(Model& model) const;

 private:
  std::shared_ptr<DataLoader> loader_;
  std::vector<NamedTensors> listed_;
};

}  // namespace ongrad::quant
