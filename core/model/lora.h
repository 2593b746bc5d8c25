// Low-rank adaptation: a matrix W acts as W + scale * B A, and only A and B train.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "model/model.h"

namespace ongrad {

/// An adapted product takes this suffix, and the sum with its adapter takes its old name.
inline constexpr std::string_view kUnadapted = "/without_lora";

/// An adapter's two matrices are named after the one that they correct, with these suffixes.
inline constexpr std::string_view kLoraDown = ".lora_A", kLoraUp = ".lora_B";

struct LoraOptions {
  int64_t rank;
  double alpha;
  std::optional<Strings> targets;
  uint64_t seed;
};

std::shared_ptr<Model> with_adapters(const Model& model, const LoraOptions& options);
std::shared_ptr<Model> with_merged_adapters(const Model& model);

/// alpha / rank, which adapters need in order to mean the same in another model. Nothing if it has none.
std::optional<double> adapter_scale(const Model& model);

}  // namespace ongrad
