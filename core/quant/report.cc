#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/json.h"
#include "edits/branches.h"
#include "quant/blocks.h"
#include "quant/quant.h"
#include "quant/quantizers.h"

namespace ongrad::quant {
namespace {

/// The size of a difference, as a share of the size of what was expected.
class RelativeError {
 public:
  void add(const Tensor& actual, const Tensor& expected) {
    if (!is_float(expected.dtype()) || actual.type() != expected.type()) return;
    for (int64_t i = 0, count = expected.count(); i < count; ++i) {
      const double y = expected.number_at(i);
      if (!std::isfinite(y)) continue;
      misses_ += std::pow(actual.number_at(i) - y, 2);
      squares_ += y * y;
    }
  }

  double value() const { return misses_ == 0 ? 0 : std::sqrt(misses_ / (squares_ > 0 ? squares_ : misses_)); }

 private:
  double misses_ = 0, squares_ = 0;
};

class Report {
 public:
  Report(const Model& model, const Samples& samples)
      : model_(model), samples_(samples), survey_(model), quantizers_(quantizers_in(survey_)) {
    require_prepared(survey_);
    require(samples.count() > 0, "there is no data; the report needs at least one batch of inputs");
    const std::shared_ptr<Model> in_float = with_only({});
    samples.for_each(model, [&](const NamedTensors& feeds) { expected_.push_back(in_float->run(feeds)); });
  }

  Json json() const {
    Json::List layers;
    Strings float_layers;
    const auto note_float = [&](const Operation& node) {
      if (is_product(node) || is_recurrent(node) || node.is_one_of({"Attention", "Einsum"}))
        float_layers.push_back(node.name.empty() ? node.type : node.name);
    };
    for (const Operation* node : survey_.nodes()) {
      const Operations own = quantizers_of(*node);
      if (own.empty()) {
        visit_nested(*node, note_float);
      } else {
        layers.push_back(Json::object({{"name", node->name},
                                       {"operator", node->type},
                                       {"weight_error", weight_error(*node)},
                                       {"error", error_with(own)}}));
      }
    }
    return Json::object({{"error", error_with(survey_.nodes())}, {"layers", layers}, {"float_layers", float_layers}});
  }

 private:
  /// Those of its inputs and its result. None unless the node runs on integers.
  Operations quantizers_of(const Operation& node) const {
    if (is_recurrent(node)) {
      const bool has_both = quantizers_.contains(node.inputs[1]) && quantizers_.contains(node.inputs[2]);
      return has_both ? Operations{quantizers_.at(node.inputs[1]), quantizers_.at(node.inputs[2])} : Operations();
    }
    const bool joins = is_average(node) || node.type == "Add" || (node.type == "Concat" && node.inputs.size() > 1);
    if (!joins && !is_product(node)) return {};
    Operations own;
    for (size_t i = 0; i < (joins ? node.inputs.size() : 2); ++i) {
      if (!quantizers_.contains(node.inputs[i])) return {};
      own.push_back(quantizers_.at(node.inputs[i]));
    }
    const std::optional<Layer> layer = survey_.layer_at(node);
    if (layer && layer->bias) own.push_back(layer->bias.tensor().operation);
    Edge next = survey_.only_reader(layer ? layer->result() : node.output());
    if (next && is_plain_max_pool(*next.node)) next = survey_.only_reader(next.node->output());
    if (next && is_fake_quantize(*next.node)) {
      own.push_back(next.node);
    } else if (joins) {
      return {};
    }
    return own;
  }

  Json weight_error(const Operation& node) const {
    const std::optional<Layer> layer = survey_.layer_at(node);
    if (!layer && !is_recurrent(node)) return {};
    const Operation& quantizer = *quantizers_.at(layer ? layer->weights.tensor() : node.inputs[1]);
    RelativeError error;
    error.add(survey_.value_of(quantizer.output()), survey_.value_of(quantizer.inputs[0]));
    return error.value();
  }

  /// Each other quantizer becomes the ReLU or Clip that it has absorbed, if any.
  std::shared_ptr<Model> with_only(const Operations& kept) const {
    Editor editor(model_);
    for (const Operation* node : survey_.nodes()) {
      if (!is_fake_quantize(*node) || std::ranges::count(kept, node) > 0) continue;
      const Operation& grid = *node->inputs[1].operation;
      Range bounds;
      // A file that came quantized tells of its ReLU only by a range that starts at zero.
      if (grid.type == kLearnedGrid && survey_.is_data(node->inputs[0]) &&
          survey_.value_of(grid.inputs[2]).number_at(0) == static_cast<double>(integer_of(grid, "lowest")))
        bounds.min = 0;
      for (const auto& [name, bound] : {std::pair("min", &bounds.min), std::pair("max", &bounds.max)}) {
        if (const auto* given = find_attribute<float>(grid.attributes, name)) *bound = *given;
      }
      onnx::NodeDraft plain{bounds == Range() ? "Identity" : "Clip", {node->inputs[0].name()}, {node->output().name()}};
      for (const float bound : {bounds.min, bounds.max}) {
        if (bounds != Range()) plain.inputs.push_back(editor.add_constant("bound", DType::kFloat32, bound));
      }
      editor.node_that_made(node->output().name()) = std::move(plain);
    }
    return std::move(editor).finish();
  }

  /// Of the float output that moves most.
  double error_with(const Operations& kept) const {
    const std::shared_ptr<Model> model = with_only(kept);
    std::map<std::string, RelativeError> errors;
    auto expected = expected_.begin();
    samples_.for_each(model_, [&](const NamedTensors& feeds) {
      const NamedTensors actual = model->run(feeds);
      for (size_t i = 0; i < std::min(actual.size(), expected->size()); ++i)
        errors[actual[i].name].add(actual[i].tensor, (*expected)[i].tensor);
      ++expected;
    });
    double worst = 0;
    for (const auto& [name, error] : errors) worst = std::max(worst, error.value());
    return worst;
  }

  const Model& model_;
  const Samples& samples_;
  Survey survey_;
  ByTensor<const Operation*> quantizers_;
  std::vector<NamedTensors> expected_;  // the outputs of each batch, with nothing quantized
};

}  // namespace

std::string error_report(const Model& prepared, const Samples& samples) {
  require(!has_rounded_blocks(prepared), "there is no report for weights_only; evaluate the prepared model instead");
  const std::shared_ptr<Model> copy = with_flat_branches(prepared.copy(), Flatten::kThoseWithLayers);
  return Report(*copy, samples).json().text();
}

}  // namespace ongrad::quant
