#pragma once

#include <memory>

#include "model/model.h"

namespace ongrad {

/// A copy whose nodes are rewritten for `opset`, if that is later than its own. It is checked against the original.
std::shared_ptr<Model> at_opset(const Model& model, int opset);

/// The earliest opset, from 13 on, at which the model's nodes can stand as they are. At most its own.
int earliest_opset(const Model& model);

}  // namespace ongrad
