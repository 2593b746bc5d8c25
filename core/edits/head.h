// The edit that gives a model a new last layer.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "model/model.h"

namespace ongrad {

/// A linear layer, in place of the one that makes the first float output, or else after that or `after`.
std::shared_ptr<Model> with_head(const Model& model, int64_t classes, const std::optional<std::string>& after,
                                 uint64_t seed);

}  // namespace ongrad
