#include "model/weights.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "base/text.h"
#include "graph/schema.h"

namespace ongrad {
namespace {

struct Uses {
  std::set<Use> kinds;
  std::vector<const Operation*> readers;
  bool only_preprocesses = true;
};

/// Marks the operations that only prepare the model's input, such as (x - mean) / std.
std::vector<bool> preprocessing_in(const onnx::Document& document) {
  std::vector<bool> marks(document.graph->operations().size());
  for (const Operation* operation : document.operations) {
    const Outputs& inputs = operation->inputs;
    const bool continues = !inputs.empty() && inputs[0] && marks[inputs[0].operation->id];
    const bool standardizes =
        (operation->type == "Sub" || operation->type == "Div") && inputs.size() == 2 && variable_behind(inputs[1]);
    marks[operation->id] =
        operation->kind == Operation::Kind::kInput || (continues && (inputs.size() == 1 || standardizes));
  }
  return marks;
}

bool is_all(const Tensor& value, double number) {
  for (int64_t i = 0, count = value.count(); i < count; ++i) {
    if (value.number_at(i) != number) return false;
  }
  return true;
}

std::unordered_map<const Variable*, Uses> uses_in(const onnx::Document& document) {
  Outputs outputs;
  for (const onnx::Port& port : document.outputs) outputs.push_back(port.tensor);
  const std::vector<bool> is_live = document.graph->upstream_of(outputs);
  const std::vector<bool> is_preprocessing = preprocessing_in(document);
  std::unordered_map<const Variable*, Uses> uses;
  for (const Output output : outputs) uses[variable_behind(output).get()] = {{Use::kData}, {}, false};
  for (const Operation* reader : document.operations) {
    if (!is_live[reader->id] || variable_behind(reader->output())) continue;
    for (size_t i = 0; i < reader->inputs.size(); ++i) {
      const VariablePtr variable = variable_behind(reader->inputs[i]);
      if (!variable) continue;
      uses[variable.get()].kinds.insert(use_of(*reader, i));
      uses[variable.get()].only_preprocesses &= is_preprocessing[reader->id];
      uses[variable.get()].readers.push_back(reader);
    }
  }
  return uses;
}

/// `keeps_weights_in_nodes`: some exporters write no initializers, and every weight as a Constant node.
std::string reason_against(const Operation& operation, const Uses& uses, bool keeps_weights_in_nodes) {
  const Tensor& value = operation.variable->value;
  if (!is_float(value.dtype())) return text_of("it is ", value.dtype(), ", not a float");
  if (uses.kinds.empty()) return "no output depends on it";
  if (uses.kinds.contains(Use::kStatistic)) return "it is a running statistic";
  const bool is_suspect = operation.type == "Constant" && !keeps_weights_in_nodes;
  if (is_suspect && size_of(value.dtype()) > 2 && (is_all(value, 0) || is_all(value, 1)))
    return "it is a Constant node of all zeros or all ones";
  if (uses.kinds.contains(Use::kParameter) && !value.shape().empty()) return "";
  if (!uses.kinds.contains(Use::kData)) return "it is a setting of the operators that read it";
  if (value.shape().empty() || value.count() == 0) return "it is a scalar or empty";
  if (uses.only_preprocesses) return "it standardizes an input";
  return is_suspect ? "it is a Constant node that is no layer's parameter" : "";
}

}  // namespace

std::vector<StoredTensor> classify_stored_tensors(const onnx::Document& document) {
  std::unordered_map<const Variable*, Uses> all_uses = uses_in(document);
  const bool keeps_weights_in_nodes = std::ranges::none_of(document.operations, [](const Operation* operation) {
    return operation->kind == Operation::Kind::kInitializer && operation->variable &&
           is_float(operation->variable->value.dtype());
  });
  std::vector<StoredTensor> stored;
  for (const Operation* operation : document.operations) {
    if (!operation->variable) continue;
    const Uses& uses = all_uses[operation->variable.get()];
    stored.push_back({operation->output(), reason_against(*operation, uses, keeps_weights_in_nodes), uses.readers});
    stored.back().is_merged_statistic = uses.kinds.contains(Use::kStatistic) && uses.kinds.size() > 1;
    operation->variable->is_constant = !stored.back().is_weight() && !uses.kinds.contains(Use::kStatistic);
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
