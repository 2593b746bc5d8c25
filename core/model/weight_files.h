// A model's weights alone, as a safetensors file.
#pragma once

#include <string>
#include <string_view>

#include "model/model.h"

namespace ongrad {

/// What a checkpoint holds besides weights has names that start so.
inline constexpr std::string_view kTrainerPrefix = "ongrad/";

/// Options: "names" (the weights and running statistics).
void save_weights(const Model& model, const std::string& path, std::string_view options_json);

/// Sets all that it sets, or nothing, and returns their names. Options: "strict" (true).
Strings load_weights(Model& model, const std::string& path, std::string_view options_json);

}  // namespace ongrad
