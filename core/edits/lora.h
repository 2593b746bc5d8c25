// Low-rank adaptation: a matrix W acts as W + scale * B A, and only A and B train.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "edits/lora_sites.h"
#include "model/adapters.h"
#include "model/model.h"

namespace ongrad {

struct LoraOptions {
  int64_t rank;
  double alpha;
  uint64_t seed = 0;
  bool is_stabilized = false;  // whether alpha is divided by the root of the rank, as in PEFT's `use_rslora`
};

/// Some of the adapters that a model could have.
using ChooseAdapters = std::function<std::vector<AdapterUse>(const Model&, std::vector<AdapterUse>)>;
ChooseAdapters adapters_matching(std::optional<Strings> targets);

std::shared_ptr<Model> with_adapters(const Model& model, const LoraOptions& options, const ChooseAdapters& choose);
std::shared_ptr<Model> with_merged_adapters(const Model& model);

/// Whether the adapter with this stem was attached so.
bool is_stabilized(const Model& model, const std::string& stem);

}  // namespace ongrad
