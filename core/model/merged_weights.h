// Finding the weights that an exporter seems to have merged or duplicated, where recovery could not tell.
#pragma once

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

}  // namespace ongrad
