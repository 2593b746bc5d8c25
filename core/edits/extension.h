// The edit that appends one model to another.
#pragma once

#include <memory>
#include <optional>

#include "model/model.h"

namespace ongrad {

/// The model, followed by `extension`, whose outputs it then has. Its inputs `readers`, or else its first ones, read
/// the tensors `after`. By default each reads the model's tensor of its name, and unless one reads a computed tensor
/// so, the first of the rest, or else the very first, reads the first float output. Any others become inputs.
std::shared_ptr<Model> with_extension(const Model& model, const Model& extension, const std::optional<Strings>& after,
                                      const std::optional<Strings>& readers);

}  // namespace ongrad
