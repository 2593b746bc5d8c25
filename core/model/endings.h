// Edits that give a model other outputs. What those do not need is dropped, inputs included.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "model/model.h"

namespace ongrad {

std::shared_ptr<Model> with_outputs(const Model& model, const Strings& names);

/// A linear layer, in place of the one that makes the first float output, or else after that or `after`.
std::shared_ptr<Model> with_head(const Model& model, int64_t classes, const std::optional<std::string>& after,
                                 uint64_t seed);

/// The mean over axis 1 of the first float output or `after`, where `mask` is 1. An empty name means no mask.
std::shared_ptr<Model> with_mean_pooling(const Model& model, const std::string& mask,
                                         const std::optional<std::string>& after, bool normalizes);

}  // namespace ongrad
