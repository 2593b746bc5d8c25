#include "train/padding.h"

#include <algorithm>

#include "base/error.h"
#include "primitives/checks.h"

namespace ongrad {
namespace {

/// Returns the mask among the feeds if only the loss can use it. A causal model does not see padding on the right.
Tensor fit_to_inputs(NamedTensors& feeds, const Model& model) {
  const DecoderInputs& inputs = model.decoder_inputs();
  Tensor mask;
  if (const auto given = std::ranges::find(feeds, "attention_mask", &NamedTensor::name);
      given != feeds.end() && !model.graph().find(given->name)) {
    mask = given->tensor;
    feeds.erase(given);
  }
  for (NamedTensor& feed : feeds) {
    if (feed.name.empty() ? feeds.size() == 1 : feed.name == "input_ids" && !model.graph().find(feed.name))
      feed.name = inputs.ids().name();
  }
  if (inputs.mask() && feeds.size() == 1 && feeds[0].name == inputs.ids().name())
    feeds.push_back({inputs.mask().name(), Tensor::filled({DType::kInt64, feeds[0].tensor.shape()}, 1)});
  return mask;
}

Tensor ignored_at_padding(const Tensor& labels, const Tensor& mask, int64_t ignored_label) {
  require(mask.shape() == labels.shape() && mask.shape().size() == 2 && mask.dtype() != DType::kString &&
              !is_half(mask.dtype()) && is_integer(labels.dtype()),
          "the mask is ", mask.type(), " and the tokens are ", labels.type(),
          "; expected integers in one shape, [batch, tokens]");
  const auto is_real = [&](int64_t i) { return mask.number_at(i) != 0; };
  const Tensor result = converted(labels, DType::kInt64).clone();
  for (int64_t i = 0, count = result.count(); i < count; ++i) {
    if (!is_real(i)) result.data<int64_t>()[i] = ignored_label;
    require(i % mask.shape()[1] == 0 || is_real(i - 1) || !is_real(i), "row ", i / mask.shape()[1],
            " has padding to the left of a token, but the model takes no mask; put it on the right");
  }
  return result;
}

}  // namespace

const Batch& with_padding_ignored(const Batch& batch, const Model& model, const Loss& loss, Batch& room) {
  for (int64_t i = 0; loss.is_ctc() && batch.has_padded_inputs && i < batch.mask.count(); ++i) {
    require(
        batch.mask.number_at(i) != 0,
        "the CTC loss uses every step of a row, and the loader has padded the inputs; use batches of one row, or pad "
        "the inputs yourself if the model should learn blanks there");
  }
  const Output ids = loss.predicts_next_token() ? model.decoder_inputs().ids() : Output();
  const bool has_padded_target = batch.mask && batch.target && batch.target.shape() == batch.mask.shape();
  if (!ids && (!has_padded_target || loss.ignored_label() == kPaddingLabel)) return batch;
  room = batch;
  const Tensor unused_mask = ids ? fit_to_inputs(room.inputs, model) : Tensor();
  const Tensor& mask = unused_mask ? unused_mask : batch.mask;
  const Tensor* labels = batch.target ? &batch.target : feed_for(ids, room.inputs);
  if (mask && labels != nullptr) room.target = ignored_at_padding(*labels, mask, loss.ignored_label());
  return room;
}

}  // namespace ongrad
