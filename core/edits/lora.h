// Low-rank adaptation: a matrix W acts as W + scale * B A, and only A and B train.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "model/adapters.h"
#include "model/model.h"

namespace ongrad {

/// An adapted product takes this suffix, and the sum with its adapter takes its old name.
inline constexpr std::string_view kUnadapted = "/without_lora";

struct LoraOptions {
  int64_t rank;
  double alpha;
  std::optional<Strings> targets;
  uint64_t seed;
};

std::shared_ptr<Model> with_adapters(const Model& model, const LoraOptions& options);
std::shared_ptr<Model> with_merged_adapters(const Model& model);

}  // namespace ongrad
