#include "model/weights.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.h"
#include "model/uses.h"

namespace ongrad {
namespace {

template <class Condition>
bool holds_for_all(const Tensor& value, int64_t first, int64_t end, const Condition& condition) {
  for (int64_t i = first; i < end; ++i) {
    if (!condition(value.number_at(i))) return false;
  }
  return true;
}

/// Only a tie-breaker: a fresh parameter and an exporter's filler can have the same values and the same use.
bool is_named_by_an_exporter(std::string_view name) {
  constexpr std::array<std::string_view, 6> kPrefixes{"val_", "tmp_", "onnx::", "/", "const", "Constant"};
  constexpr std::array<std::string_view, 12> kOperators{"",          "zeros",    "ones",       "full",
                                                        "new_zeros", "new_ones", "zeros_like", "ones_like",
                                                        "expand",    "view",     "unsqueeze",  "scalar_tensor"};
  const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789_") + 1);
  return std::ranges::count(kOperators, stem) > 0 ||
         std::ranges::any_of(kPrefixes, [&](std::string_view prefix) { return name.starts_with(prefix); });
}

/// Position 0 gives sines of 0 and cosines of 1, and the highest frequency is 1.
bool is_sinusoid_table(const Tensor& value) {
  const int64_t width = value.shape().back();
  const auto is_other = [](double x) {
    return std::abs(x - std::sin(1.0)) > 2e-3 && std::abs(x - std::cos(1.0)) > 2e-3;
  };
  return value.count() >= 2 * width && holds_for_all(value, 0, width, [](double x) { return x == 0 || x == 1; }) &&
         !holds_for_all(value, width, width + 1, is_other) &&
         holds_for_all(value, 0, value.count(), [](double x) { return std::abs(x) <= 1; });
}

/// `keeps_weights_in_nodes`: some exporters write no initializers, and every weight as a Constant node.
std::string reason_against(const Operation& operation, const Uses& uses, bool keeps_weights_in_nodes) {
  const Tensor& value = operation.variable->value;
  const std::string& name = operation.variable->name;
  if (!is_float(value.dtype())) return text_of("it is ", value.dtype(), ", not a float");
  if (!uses.is_live) return "no output depends on it";
  if (uses.is_statistic) return "it is a running statistic";
  if (!uses.reaches_an_output) return "it is a setting of the operators that read it";
  if (value.shape().empty() || value.count() == 0) return "it is a scalar or empty";
  const bool is_suspect = operation.type == "Constant" && !keeps_weights_in_nodes;
  const bool is_filler = is_uniform(value) && (value.number_at(0) == 0 || value.number_at(0) == 1);
  if (is_filler && is_suspect) return "it is a Constant node of all zeros or all ones";
  if (is_filler && !uses.scales_or_shifts && is_named_by_an_exporter(name))
    return "it is an exporter's filler of all zeros or all ones";
  if (uses.only_makes_angles) return "it holds the frequencies of sines and cosines";
  if (uses.is_parameter) return "";
  if (uses.is_fixture) return "it is a mask, a bound or a table of the operators that read it";
  if (uses.only_preprocesses) return "it standardizes an input";
  if (is_suspect) return "it is a Constant node that is no layer's parameter";
  if (uses.is_bias) return "";
  if (value.count() == 1 && (name.find('.') == std::string::npos || is_named_by_an_exporter(name)))
    return "it is one number, and no layer's parameter";
  if (!is_uniform(value) && holds_for_all(value, 0, value.count(), [](double x) { return x == std::floor(x); }) &&
      uses.is_combined_whole)
    return "it holds only whole numbers or infinities, as a mask does";
  return is_sinusoid_table(value) ? "it is a table of sines and cosines" : "";
}

}  // namespace

bool is_uniform(const Tensor& value) {
  return holds_for_all(value, 1, value.count(), [&](double x) { return x == value.number_at(0); });
}

std::vector<StoredTensor> classify_stored_tensors(const onnx::Document& document) {
  const DataFlow flow(document);
  const bool keeps_weights_in_nodes = std::ranges::none_of(document.operations, [](const Operation* operation) {
    return operation->kind == Operation::Kind::kInitializer && operation->variable &&
           is_float(operation->variable->value.dtype());
  });
  std::vector<StoredTensor> stored;
  for (const Operation* operation : document.operations) {
    if (!operation->variable) continue;
    const Uses uses = flow.uses_of(*operation);
    stored.push_back({operation->output(), reason_against(*operation, uses, keeps_weights_in_nodes), uses.readers});
    stored.back().is_merged_statistic = uses.is_statistic && uses.has_other_use;
    operation->variable->is_constant = !stored.back().is_weight() && !uses.is_statistic;
  }
  return stored;
}

bool matches_pattern(std::string_view name, std::string_view pattern) {
  size_t at = 0;
  size_t star = std::string_view::npos;  // After a mismatch, the latest star takes one more byte.
  size_t star_end = 0;
  for (size_t i = 0; i < name.size();) {
    if (at < pattern.size() && pattern[at] == '*') {
      star = at++;
      star_end = i;
    } else if (at < pattern.size() && (pattern[at] == '?' || pattern[at] == name[i])) {
      ++at;
      ++i;
    } else if (star != std::string_view::npos) {
      at = star + 1;
      i = ++star_end;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', at) == std::string_view::npos;
}

}  // namespace ongrad
