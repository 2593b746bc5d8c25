// Splitting and tying weights by hand, where recovery could not tell or has guessed wrong.
#pragma once

#include <memory>
#include <optional>

#include "model/model.h"

namespace ongrad {

/// Gives each reader of the named weights, by default of the merged ones, a weight of its own. A derived
/// tensor no longer follows its original.
std::shared_ptr<Model> with_split_weights(const Model& model, const std::optional<Strings>& names);

/// Computes each of the named duplicates, by default all, from its original.
std::shared_ptr<Model> with_tied_weights(const Model& model, const std::optional<Strings>& given);

}  // namespace ongrad
