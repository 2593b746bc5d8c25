#include "source/weights.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "source/names.h"
#include "source/uses.h"
#include "source/values.h"

namespace ongrad {
namespace source {
namespace {

constexpr const char* kUnused = "no output depends on it";

struct Verdict {
  std::string reason;  // empty for a weight
  bool is_guess = false;
};

Verdict guessed(std::string_view reason) { return {std::string(reason), true}; }

/// One that masks nothing is told by its shape, [batch, 1, queries, keys].
bool is_additive_mask(const Tensor& value, std::string_view name) {
  const Shape& shape = value.shape();
  const bool is_for_attention = shape.size() == 4 && shape[1] == 1 && shape[2] == shape[3] && shape[2] > 1;
  return all_elements(value, [](double x) { return x == 0 || x <= -1e4; }) &&
         (!is_uniform(value) || (is_for_attention && is_named_by_an_exporter(name)));
}

/// skl2onnx names the tensors of linear models and perceptrons as scikit-learn names them.
bool is_estimators(const Operation* stored) {
  const std::string& name = stored->type.empty() ? stored->name : stored->type;  // An attribute's name is its type.
  return stored->variable && (name.starts_with("coef") || name.starts_with("intercept"));
}

class Classifier {
 public:
  explicit Classifier(const onnx::Document& document)
      : exporter_(exporter_of(document.draft)),
        keeps_weights_in_nodes_(std::ranges::none_of(document.operations,
                                                     [](const Operation* operation) {
                                                       return operation->kind == Operation::Kind::kInitializer &&
                                                              operation->variable &&
                                                              is_float(operation->variable->type().dtype);
                                                     })),
        is_pipeline_(exporter_ == Exporter::kScikitLearn && std::ranges::any_of(document.operations, is_estimators)) {}

  /// The strongest evidence comes first.
  Verdict verdict_on(const StoredTensor& stored, const Uses& uses) const {
    const Tensor& value = stored.variable()->read();
    const onnx::Provenance& provenance = stored.provenance();
    if (!is_float(value.dtype())) return {text_of("it is ", value.dtype(), ", not a float")};
    if (!uses.is_live) return {kUnused};
    if (uses.is_statistic) return {"it is a running statistic"};
    if (provenance.is_marked && provenance.role == onnx::Role::kParameter) return {};
    if (!uses.reaches_an_output) return {"it is a setting of the operators that read it, or is detached from them"};
    if (value.count() == 0) return {"it is empty"};
    if (provenance.role == onnx::Role::kConstant) return {provenance.reason};
    if (uses.dequantizes) return {"it is a scale or a zero point of quantized integers"};
    // The record does not say which parameters were frozen, as fixed tables and kernels usually are.
    if (const std::string_view formula = generating_formula(value, uses.is_parameter); !formula.empty())
      return guessed(formula);
    return provenance.role == onnx::Role::kParameter ? Verdict() : by_use(*stored.tensor.operation, uses);
  }

 private:
  Verdict by_use(const Operation& operation, const Uses& uses) const {
    const Tensor& value = operation.variable->read();
    const std::string& name = operation.variable->name;
    // Some exporters write no initializers, and every weight as a Constant node.
    const bool is_suspect = operation.type == "Constant" && !keeps_weights_in_nodes_;
    if (is_suspect && exporter_ == Exporter::kTorchScript)
      return {"it is a Constant node, and the exporter stores parameters as initializers"};
    if (is_pipeline_ && !is_estimators(&operation))
      return {"it belongs to a step of the pipeline before the estimator"};
    // The TorchScript exporter names an initializer only for a parameter or a buffer.
    const bool is_state = exporter_ == Exporter::kTorchScript && !is_named_by_an_exporter(name);
    if (value.shape().empty() && !is_state) return {"it is a scalar"};
    if (is_suspect && is_filler(value)) return {"it is a Constant node of all zeros or all ones"};
    const bool is_class_token = name.starts_with("expand") && uses.is_concatenated && value.shape().size() == 3;
    if (!uses.scales_or_shifts && !is_class_token && is_named_by_an_exporter(name) &&
        (uses.is_parameter ? is_filler(value) : is_uniform(value)))
      return {"it is an exporter's filler, with all its elements equal"};
    if (is_additive_mask(value, name)) return {"it holds only zeros or very low numbers, as a mask does"};
    if (uses.only_makes_angles) return guessed("it holds the frequencies of sines and cosines");
    if (uses.is_parameter) return {};
    if (uses.is_fixture) return {"it is a mask, a bound or a table of the operators that read it"};
    if (uses.only_preprocesses) return guessed("it standardizes an input");
    if (is_suspect) return {"it is a Constant node that is no layer's parameter"};
    if (exporter_ != Exporter::kOngrad && is_named_as_a_buffer(name, !uses.is_bias))
      return guessed("it is named as buffers are");
    if (uses.only_scales_an_input && exporter_ != Exporter::kOngrad && !is_state && name.find('.') == std::string::npos)
      return guessed("it scales an input, ahead of the first layer");
    Verdict verdict = by_values(value, name, uses, is_state);
    // Such a file does not tell a module's other parameters from its buffers.
    verdict.is_guess |= verdict.reason.empty() && is_state && !name.ends_with("weight") && !name.ends_with("bias");
    return verdict;
  }

  /// For a tensor that is no layer's own parameter: what its values say, given that use.
  static Verdict by_values(const Tensor& value, std::string_view name, const Uses& uses, bool is_state) {
    if (uses.is_bias && is_vector(value) && std::isfinite(value.number_at(0))) return {};
    const bool is_generated = is_named_by_an_exporter(name);
    if (value.count() == 1) {
      const bool is_epsilon = uses.is_added && value.number_at(0) > 0 && value.number_at(0) < 2e-3;
      const bool may_train = name.find('.') != std::string_view::npos || ((uses.is_added || is_state) && !is_epsilon);
      return may_train && !is_generated ? Verdict()
                                        : Verdict{"it is one number, and no layer's parameter", !is_generated};
    }
    if (is_uniform(value))
      return {uses.readers.empty() && is_filler(value) ? "it is a filler that no operator reads" : ""};
    if (const std::string_view formula = simple_formula(value); !formula.empty()) return guessed(formula);
    if (!uses.is_combined_whole) return {};
    if (all_elements(value, [](double x) { return x == 0 || x == 1 || x <= -100; }))
      return guessed("it holds only zeros, ones or very low numbers, as a mask does");
    if (is_generated && all_elements(value, [](double x) { return x == std::floor(x); }))
      return guessed("it holds only whole numbers, as positions do");
    return is_generated && !is_vector(value) && is_grid(value) ? guessed("it is a grid of coordinates") : Verdict();
  }

  Exporter exporter_;
  bool keeps_weights_in_nodes_, is_pipeline_;
};

}  // namespace
}  // namespace source

const onnx::Provenance& StoredTensor::provenance() const {
  static const onnx::Provenance kUnknown;
  return recovered != nullptr ? *recovered : kUnknown;
}

std::vector<StoredTensor> classify_stored_tensors(const onnx::Document& document,
                                                  const std::vector<StoredTensor>& earlier) {
  std::unordered_map<std::string_view, const StoredTensor*> before;
  for (const StoredTensor& each : earlier) before[each.tensor.name()] = &each;
  std::unordered_map<std::string_view, const onnx::Provenance*> provenances;
  onnx::visit_stored(document.draft.graph, [&](const std::string& name, const onnx::TensorDraft& tensor) {
    provenances[name] = &tensor.provenance;
  });
  const DataFlow flow(document);
  const source::Classifier classifier(document);
  auto marks = onnx::marks_in(document.draft.graph);
  const bool has_adapters = std::ranges::any_of(marks, [](const auto& entry) { return is_adapter(entry.second); });
  std::vector<StoredTensor> stored;
  std::unordered_map<const Operation*, source::Verdict> verdicts;
  for (const Operation* operation : document.operations) {
    if (!operation->variable) continue;
    const std::string& name = operation->output().name();
    const Uses uses = flow.uses_of(*operation);
    StoredTensor& each = stored.emplace_back(StoredTensor{operation->output(), "", uses.readers});
    each.is_statistic = uses.is_statistic;
    each.is_merged_statistic = uses.is_statistic && uses.has_other_use;
    each.mark = marks[name];
    each.recovered = provenances[name];
    const StoredTensor* settled = before[name];
    // What changed before adapters were attached is part of their base.
    each.changed_before = settled != nullptr && settled->has_changed() && !settled->is_weight();
    source::Verdict& verdict = verdicts[operation];
    if (each.mark == onnx::Mark::kAddedConstant || each.mark == onnx::Mark::kClasses) {
      verdict = {"an edit added it as a constant"};
    } else if (each.follows()) {
      verdict = {verdicts[operation->captures[0].operation].reason};
    } else if (each.mark == onnx::Mark::kNone || !uses.is_live || !is_float(each.variable()->dtype)) {
      const bool stands = settled != nullptr && !settled->is_merged_statistic && settled->reason != source::kUnused;
      verdict = stands ? source::Verdict{settled->is_behind_adapters ? "" : settled->reason, settled->is_guess}
                       : classifier.verdict_on(each, uses);
    }
    each.reason = verdict.reason;
    each.is_guess = verdict.is_guess;
    operation->variable->is_constant = !each.reason.empty() && !uses.is_statistic;
    each.is_behind_adapters = has_adapters && each.reason.empty() && each.mark == onnx::Mark::kNone;
    if (each.is_behind_adapters) each.reason = "the model has adapters, which train in its place";
  }
  return stored;
}

}  // namespace ongrad
