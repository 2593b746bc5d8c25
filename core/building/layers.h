// Layers: a few operations and their variables, with the names, shapes and first values that PyTorch's have.
#pragma once

#include <string>
#include <string_view>

#include "building/builder.h"

namespace ongrad {

/// `kind` names a record, whose keys `options_json` has. `inputs` are the layer's input, and then the tensors of that
/// record. The scope's op name is the layer's, and its variables are "<name>.weight" and so on.
Output add_layer(const Scope& scope, const std::string& kind, const Outputs& inputs, std::string_view options_json);

}  // namespace ongrad
