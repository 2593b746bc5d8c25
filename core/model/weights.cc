#include "model/weights.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "base/text.h"
#include "model/uses.h"

namespace ongrad {
namespace {

constexpr const char* kUnused = "no output depends on it";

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

bool is_filler(const Tensor& value) {
  return is_uniform(value) && (value.number_at(0) == 0 || value.number_at(0) == 1);
}

/// Whether at most one axis is longer than 1, as for a bias or a scale.
bool is_vector(const Tensor& value) { return std::ranges::max(value.shape()) == value.count(); }

/// A grid of coordinates repeats the few values of its axes.
bool is_grid(const Tensor& value) {
  const auto most = static_cast<size_t>(2 * std::sqrt(value.count()));
  std::set<double> distinct;
  return value.count() >= 16 && holds_for_all(value, 0, value.count(), [&](double x) {
           return !std::isnan(x) && (distinct.insert(x), distinct.size() <= most);
         });
}

/// One that masks nothing is told by its shape, [batch, 1, queries, keys].
bool is_additive_mask(const Tensor& value, std::string_view name) {
  const Shape& shape = value.shape();
  const bool is_for_attention = shape.size() == 4 && shape[1] == 1 && shape[2] == shape[3] && shape[2] > 1;
  return holds_for_all(value, 0, value.count(), [](double x) { return x == 0 || x <= -1e4; }) &&
         (!is_uniform(value) || (is_for_attention && is_named_by_an_exporter(name)));
}

/// Pruned weights are sparse too, but have both signs.
bool is_filter_bank(const Tensor& value) {
  int64_t zeros = 0;
  int64_t fractions = 0;
  const auto count = [&](double x) {
    zeros += x == 0 ? 1 : 0;
    fractions += x != std::floor(x) ? 1 : 0;
    return x >= 0;
  };
  return value.shape().size() == 2 && value.count() >= 32 && holds_for_all(value, 0, value.count(), count) &&
         2 * zeros > value.count() && fractions > 0;
}

/// For a tensor that is no layer's own parameter: what its values say, given that use.
std::string reason_in_values(const Tensor& value, std::string_view name, const Uses& uses) {
  if (uses.is_bias && is_vector(value) && std::isfinite(value.number_at(0))) return "";
  const bool is_generated = is_named_by_an_exporter(name);
  if (value.count() == 1) {
    const bool is_epsilon = value.number_at(0) > 0 && value.number_at(0) < 2e-3;
    const bool may_train = name.find('.') != std::string_view::npos || (uses.is_added && !is_epsilon);
    return may_train && !is_generated ? "" : "it is one number, and no layer's parameter";
  }
  if (is_uniform(value)) return uses.readers.empty() && is_filler(value) ? "it is a filler that no operator reads" : "";
  if (is_sinusoid_table(value)) return "it is a table of sines and cosines";
  if (!uses.is_combined_whole) return "";
  const auto all_are = [&](bool (*condition)(double)) { return holds_for_all(value, 0, value.count(), condition); };
  if (all_are([](double x) { return x == 0 || x == 1 || x <= -100; }))
    return "it holds only zeros, ones or very low numbers, as a mask does";
  if (is_generated && all_are([](double x) { return x == std::floor(x); }))
    return "it holds only whole numbers, as positions do";
  return is_generated && !is_vector(value) && is_grid(value) ? "it is a grid of coordinates" : "";
}

/// `keeps_weights_in_nodes`: some exporters write no initializers, and every weight as a Constant node.
std::string reason_against(const Operation& operation, const Uses& uses, bool keeps_weights_in_nodes) {
  const Tensor& value = operation.variable->value;
  const std::string& name = operation.variable->name;
  if (!is_float(value.dtype())) return text_of("it is ", value.dtype(), ", not a float");
  if (!uses.is_live) return kUnused;
  if (uses.is_statistic) return "it is a running statistic";
  if (!uses.reaches_an_output) return "it is a setting of the operators that read it";
  if (value.shape().empty() || value.count() == 0) return "it is a scalar or empty";
  const bool is_suspect = operation.type == "Constant" && !keeps_weights_in_nodes;
  if (is_suspect && is_filler(value)) return "it is a Constant node of all zeros or all ones";
  const bool is_class_token = name.starts_with("expand") && uses.is_concatenated && value.shape().size() == 3;
  if (!uses.scales_or_shifts && !is_class_token && is_named_by_an_exporter(name) &&
      (uses.is_parameter ? is_filler(value) : is_uniform(value)))
    return "it is an exporter's filler, with all its elements equal";
  if (is_additive_mask(value, name)) return "it holds only zeros or very low numbers, as a mask does";
  if (uses.only_makes_angles) return "it holds the frequencies of sines and cosines";
  if (is_filter_bank(value)) return "it is mostly zero and never negative, as a filter bank is";
  if (uses.is_parameter) return "";
  if (uses.is_fixture) return "it is a mask, a bound or a table of the operators that read it";
  if (uses.only_preprocesses) return "it standardizes an input";
  return is_suspect ? "it is a Constant node that is no layer's parameter" : reason_in_values(value, name, uses);
}

}  // namespace

bool is_uniform(const Tensor& value) {
  return holds_for_all(value, 1, value.count(), [&](double x) { return x == value.number_at(0); });
}

std::vector<StoredTensor> classify_stored_tensors(const onnx::Document& document,
                                                  const std::vector<StoredTensor>& earlier) {
  std::unordered_map<std::string_view, std::string_view> settled;
  std::set<std::string_view> changed;
  for (const StoredTensor& each : earlier) {
    // What changed before adapters were attached is part of their base.
    if (each.has_changed() && !each.is_weight()) changed.insert(each.tensor.name());
    if (!each.is_merged_statistic && each.reason != kUnused)
      settled[each.tensor.name()] = each.is_behind_adapters ? std::string_view() : each.reason;
  }
  const DataFlow flow(document);
  const bool keeps_weights_in_nodes = std::ranges::none_of(document.operations, [](const Operation* operation) {
    return operation->kind == Operation::Kind::kInitializer && operation->variable &&
           is_float(operation->variable->value.dtype());
  });
  auto marks = onnx::marks_in(document.draft.graph);
  const bool has_adapters = std::ranges::any_of(marks, [](const auto& entry) { return is_adapter(entry.second); });
  std::vector<StoredTensor> stored;
  for (const Operation* operation : document.operations) {
    if (!operation->variable) continue;
    const Uses uses = flow.uses_of(*operation);
    const auto choice = settled.find(operation->output().name());
    StoredTensor& each = stored.emplace_back(StoredTensor{operation->output(), "", uses.readers});
    each.is_merged_statistic = uses.is_statistic && uses.has_other_use;
    each.changed_before = changed.contains(operation->output().name());
    each.mark = marks[operation->output().name()];
    if (each.mark == onnx::Mark::kAddedConstant || each.mark == onnx::Mark::kClasses) {
      each.reason = "an edit added it as a constant";
    } else if (each.mark == onnx::Mark::kNone || !uses.is_live || !is_float(each.variable()->dtype)) {
      each.reason = choice != settled.end() ? std::string(choice->second)
                                            : reason_against(*operation, uses, keeps_weights_in_nodes);
    }
    operation->variable->is_constant = !each.is_weight() && !uses.is_statistic;
    each.is_behind_adapters = has_adapters && each.is_weight() && each.mark == onnx::Mark::kNone;
    if (each.is_behind_adapters) each.reason = "the model has adapters, which train in its place";
  }
  return stored;
}

}  // namespace ongrad
