// What recovery found out about a model, for people to read.
#pragma once

#include "base/json.h"
#include "model/model.h"

namespace ongrad {

/// What the file proved and Ongrad restored. Each entry has "what", and the "names" that it concerns.
Json recovered_facts(const Model& model);
/// What it had to guess, for a trainer in this mode that trains these. Each entry also has its "override".
Json assumed_facts(const Model& model, const TrainingMode& mode, const Outputs& trained);

/// Refuses live BatchNorm or dropout where none of the models could have it.
void require_available(const TrainingMode& mode, const std::vector<const Model*>& models);

}  // namespace ongrad
