// How to tell the LoRA adapters that a model has.
#pragma once

#include <optional>
#include <string_view>

#include "model/model.h"

namespace ongrad {

/// An adapter's two matrices are named after the one that they correct, with these suffixes.
inline constexpr std::string_view kLoraDown = ".lora_A", kLoraUp = ".lora_B";

inline constexpr std::string_view kLoraScale = ".lora_scale";

/// alpha / rank, which adapters need in order to mean the same in another model. Nothing if it has none.
std::optional<double> adapter_scale(const Model& model);

}  // namespace ongrad
