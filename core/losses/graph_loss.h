// A named loss as one operation of a built graph.
#pragma once

#include <string_view>

#include "building/builder.h"

namespace ongrad {

/// A scalar. `inputs` are the output, the target, and any sample weights. The options are those of Loss.
Output add_loss(const Scope& scope, const std::vector<Argument>& inputs, std::string_view options_json);

}  // namespace ongrad
