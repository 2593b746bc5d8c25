// LoRA adapters as a folder of Hugging Face's PEFT: adapter_config.json and adapter_model.safetensors.
#pragma once

#include <memory>
#include <string>

#include "model/model.h"

namespace ongrad {

std::shared_ptr<Model> with_peft_adapters(const Model& model, const std::string& folder);

/// Makes the folder if it must.
void save_peft(const Model& model, const std::string& folder);

}  // namespace ongrad
