// The rules of SGD, Adam, AdamW, Adagrad, Adadelta, RMSProp and onnxcustom's SGD.
#pragma once

#include <memory>
#include <string_view>

#include "optimizers/optimizer.h"

namespace ongrad {

/// Times a gradient that `require_safe_gradient` lets through, this still fits a float32.
inline constexpr double kLargestSetting = 1e18;

/// Refuses a value outside 0 to `most`.
double checked_range(std::string_view name, double value, double most = kLargestSetting);

std::shared_ptr<const Optimizer> make_update_rule(std::string_view kind, Options& options);

}  // namespace ongrad
