// A model's weights alone, as a safetensors file.
#pragma once

#include <string>
#include <string_view>

#include "base/safetensors.h"
#include "model/model.h"

namespace ongrad {

/// What a checkpoint holds besides weights has names that start so.
inline constexpr std::string_view kTrainerPrefix = "ongrad/";

/// Leaves out a derived tensor that would have that value anyway, so that loading the file does not untie it.
void drop_values_that_follow(const Model& model, TensorFile& file);

/// With the metadata that says which model the tensors are of. The caller holds the graph's lock.
void write_weights_file(const Model& model, const std::string& path, TensorFile file);

/// Options: "names" (the weights and running statistics).
void save_weights(const Model& model, const std::string& path, std::string_view options_json);

/// Sets all that it sets, or nothing, and returns their names. Options: "strict" (true).
Strings load_weights(Model& model, const std::string& path, std::string_view options_json);

/// The names of the columns of the model that saved it, by port.
std::map<std::string, Strings> columns_in(const TensorFile& file);

}  // namespace ongrad
