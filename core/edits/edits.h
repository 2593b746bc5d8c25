// The edits by the names that the C ABI takes.
#pragma once

#include <memory>
#include <string_view>

#include "model/model.h"

namespace ongrad {

/// A model loads with nodes that do not fit their schemas, and refuses them when it runs. An edit must do so first.
void require_well_formed(const Model& model);

/// A changed copy. The C header lists the kinds.
std::shared_ptr<Model> edited(const Model& model, std::string_view kind, std::string_view options_json);

}  // namespace ongrad
