// Splitting and tying weights by hand, where recovery could not tell or has guessed wrong.
#pragma once

#include <memory>
#include <optional>

#include "model/model.h"

namespace ongrad {

/// The weights that several layers read although nothing suggests that they were tied: all their elements are equal.
Strings merged_weights(const Model& model);

struct Duplicate {
  std::string copy, original;
  bool is_transposed;
};

/// The weights that repeat an earlier one, other than those whose elements are all equal.
std::vector<Duplicate> duplicated_weights(const Model& model);

/// Gives each reader of the named weights, by default of the merged ones, a weight of its own. A derived
/// tensor no longer follows its original.
std::shared_ptr<Model> with_split_weights(const Model& model, const std::optional<Strings>& names);

/// Computes each of the named duplicates, by default all, from its original.
std::shared_ptr<Model> with_tied_weights(const Model& model, const std::optional<Strings>& given);

}  // namespace ongrad
