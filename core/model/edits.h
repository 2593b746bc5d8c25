#pragma once

#include <memory>
#include <string_view>

#include "model/model.h"

namespace ongrad {

/// A changed copy. The C header lists the kinds.
std::shared_ptr<Model> edited(const Model& model, std::string_view kind, std::string_view options_json);

}  // namespace ongrad
