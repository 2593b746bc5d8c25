// The JSON in a checkpoint's metadata. Its keys are the file's, and must stay. Readers throw JsonError.
#pragma once

#include "base/json.h"
#include "data/data_loader.h"
#include "train/fit_state.h"
#include "train/updater.h"

namespace ongrad {

Json record_of(const Updater::State& state);
Updater::State updater_state_from(const Json& record);

Json record_of(const DataLoader::Position& position);
DataLoader::Position position_from(const Json& record);

/// Without its tensors.
Json record_of(const FitState& fit);
FitState fit_from(const Json& record);

}  // namespace ongrad
