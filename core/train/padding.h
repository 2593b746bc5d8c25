// Keeps a batch's padding out of the loss, also where the model takes no mask.
#pragma once

#include "data/data_loader.h"
#include "losses/losses.h"
#include "model/model.h"

namespace ongrad {

/// `batch` itself, or else in `room` one whose padding has the loss's ignored label. For the next token's loss, the ids
/// and their mask are also made to fit the inputs that the model has.
const Batch& with_padding_ignored(const Batch& batch, const Model& model, const Loss& loss, Batch& room);
const Batch& with_padding_ignored(Batch&& batch, const Model& model, const Loss& loss, Batch& room) = delete;

}  // namespace ongrad
