// The edit that replaces each call of a local function with its body.
#pragma once

#include <memory>

#include "model/model.h"

namespace ongrad {

/// A copy in which the nodes of each local function stand in place of its calls.
std::shared_ptr<Model> with_inlined_functions(const Model& model);

}  // namespace ongrad
