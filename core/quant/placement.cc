#include "quant/placement.h"

#include <algorithm>
#include <ranges>

#include "model/patterns.h"

namespace ongrad::quant {
namespace {

bool may_be_quantized(const Operation& node) {
  return is_product(node) || is_recurrent(node) || is_average(node) || node.is_one_of({"Add", "Concat"});
}

class Placer {
 public:
  Placer(const Survey& survey, const ByTensor<TensorType>& types, const std::set<std::string>& float_layers)
      : survey_(survey), types_(types), float_layers_(float_layers) {
    for (const Operation* node : survey.nodes()) {
      if (is_layer(*node) ||
          std::ranges::any_of(node->inputs, [&](Output x) { return after_layers_.contains(x.operation); }))
        after_layers_.insert(node);
    }
    for (const Operation* node : survey.nodes() | std::views::reverse) {
      if (!is_layer(*node) && !before_layers_.contains(node)) continue;
      for (const Output input : node->inputs) before_layers_.insert(input.operation);
    }
  }

  Placement run() && {
    for (const Operation* node : survey_.nodes()) {
      if (!node->inputs.empty() && is_on_grid(node->inputs[0])) {
        for (const Output output : outputs_on_same_grid(*node)) on_grid_.try_emplace(output, on_grid_[node->inputs[0]]);
      }
      if (!may_be_quantized(*node) || float_layers_.contains(node->name) || !is_reached(*node) ||
          is_on_grid(node->output()))
        continue;
      if (is_recurrent(*node)) {
        for (const Edge edge : {Edge{node, 1}, Edge{node, 2}}) {
          if (survey_.holds_weights(edge.tensor())) placement_.recurrent_weights.push_back(edge);
        }
      } else if (is_product(*node)) {
        place_product(*node);
      } else if (takes_integers(*node)) {
        for (size_t i = 0; i < node->inputs.size(); ++i) quantize_input({node, i});
        quantize_result(node->output());
      }
    }
    return std::move(placement_);
  }

 private:
  bool is_layer(const Operation& node) const { return is_product(node) && !float_layers_.contains(node.name); }
  bool is_read_by_layer(Output tensor) const {
    return std::ranges::any_of(survey_.readers(tensor),
                               [&](Edge edge) { return edge && edge.input < 2 && is_layer(*edge.node); });
  }
  /// Without calibration data that takes its branch, a node has no ranges, and stays as it is.
  bool is_reached(const Operation& node) const { return is_recurrent(node) || types_.contains(node.output()); }
  bool is_on_grid(Output tensor) const { return tensor && on_grid_.contains(tensor); }
  bool is_float_data(Output tensor) const {
    return survey_.is_data(tensor) && types_.at(tensor).dtype == DType::kFloat32;
  }

  /// Runtimes give a matrix product a float result, unless all that reads it is quantized anyway.
  void place_product(const Operation& node) {
    const bool is_convolution = node.type.starts_with("Conv");
    if (const std::optional<Layer> layer = survey_.layer_at(node)) {
      placement_.layers.emplace_back(*layer, quantize_input(layer->data));
      layer_results_[layer->result()] = true;
      if (is_convolution) quantize_result(node.output());
    } else if (!is_convolution && is_float_data(node.inputs[0]) && is_float_data(node.inputs[1])) {
      quantize_input({&node, 0});
      quantize_input({&node, 1});
    }
  }

  /// These pay only between integer kernels. So a transformer's residual stream, with its outliers, stays in float.
  bool takes_integers(const Operation& node) const {
    const Outputs& inputs = node.inputs;
    if (!std::ranges::all_of(inputs, [&](Output input) { return is_float_data(input); })) return false;
    const auto on_grid = std::ranges::count_if(inputs, [&](Output input) { return is_on_grid(input); });
    if (on_grid == std::ssize(inputs)) return true;
    // A mask, or the boxes beside a detector's scores, would leave no levels for the rest.
    const auto is_feature = [&](Output input) {
      return after_layers_.contains(input.operation) || is_read_by_layer(input);
    };
    if (!before_layers_.contains(&node) || !std::ranges::all_of(inputs, is_feature) ||
        (node.type == "Add" && types_.at(inputs[0]) != types_.at(inputs[1])))
      return false;
    return on_grid > 0 || (std::ranges::any_of(inputs, [&](Output input) { return layer_results_.contains(input); }) &&
                           is_read_by_layer(with_activations(node.output()).tensor));
  }

  /// Narrows the bounds if the node is a ReLU, or a Clip whose constant range has zero in it.
  bool absorb(const Operation& node, Range& bounds) const {
    if (!node.domain.empty() || !node.is_one_of({"Relu", "Clip"})) return false;
    Range own;
    if (node.type == "Relu") own.min = 0;
    for (const auto& [index, bound] : {std::pair(1, &own.min), std::pair(2, &own.max)}) {
      const Output given = input_of(node, index);
      if (given && !survey_.is_constant(given)) return false;
      if (given) *bound = static_cast<float>(survey_.value_of(given).number_at(0));
    }
    const Range both{std::max(own.min, bounds.min), std::min(own.max, bounds.max)};
    const bool fits = own.min <= 0 && own.max >= 0 && both.min < both.max;
    if (fits) bounds = both;
    return fits;
  }

  Site with_activations(Output result) const {
    Site site{result, result, {}, {}};
    for (Edge next = survey_.only_reader(result); next && next.input == 0; next = survey_.only_reader(site.tensor)) {
      if (is_plain_max_pool(*next.node) && !site.pool) {
        site.pool = next;
        site.pooled = std::exchange(site.source, next.node->output());
      } else if (!absorb(*next.node, site.bounds)) {
        break;
      }
      site.tensor = next.node->output();
    }
    return site;
  }

  void quantize_result(Output result) {
    const Site& site = placement_.sites.emplace_back(with_activations(result));
    on_grid_[site.tensor] = placement_.sites.size() - 1;
  }

  size_t quantize_input(Edge edge) {
    const Output tensor = edge.tensor();
    if (is_on_grid(tensor)) return on_grid_[tensor];
    const auto [entry, is_new] = for_some_readers_.try_emplace(tensor, placement_.sites.size());
    if (is_new) {
      Site& site = placement_.sites.emplace_back(Site{tensor, tensor, {}, {}});
      while (absorb(*site.source.operation, site.bounds)) site.source = site.source.operation->inputs[0];
    }
    placement_.sites[entry->second].readers.push_back(edge);
    return entry->second;
  }

  const Survey& survey_;
  const ByTensor<TensorType>& types_;
  const std::set<std::string>& float_layers_;
  Placement placement_;
  ByTensor<size_t> on_grid_, for_some_readers_;  // positions among the sites
  ByTensor<bool> layer_results_;
  std::set<const Operation*> after_layers_, before_layers_;
};

/// Exporters rename the weights, and often the node, but not the bias.
Strings names_of(const Survey& survey, const Operation& node) {
  Strings names{node.name, node.type, node.output().name()};
  if (const std::optional<Layer> layer = survey.layer_at(node)) {
    Output weights = layer->weights.tensor();
    while (weights.operation->type == "Transpose") weights = weights.operation->inputs[0];
    names.push_back(weights.name());
    if (layer->bias) names.push_back(layer->bias.tensor().name());
  }
  return names;
}

}  // namespace

std::set<std::string> layers_matching(const Model& model, const Strings& patterns) {
  const Survey survey(model);
  std::vector<std::pair<std::string, std::string>> aliases;  // each with the name of its node
  for (const Operation* node : patterns.empty() ? Operations() : survey.nodes()) {
    if (!may_be_quantized(*node) && node->type != "Gather") continue;
    for (std::string& alias : names_of(survey, *node)) aliases.emplace_back(std::move(alias), node->name);
  }
  std::set<std::string> chosen;
  for (const std::string& pattern : patterns) {
    const bool is_exact = std::ranges::any_of(aliases, [&](const auto& entry) { return entry.first == pattern; });
    bool has_match = false;
    Strings all;
    for (const auto& [alias, name] : aliases) {
      all.push_back(alias);
      if (is_exact ? alias != pattern : !matches_name_or_part(alias, pattern)) continue;
      chosen.insert(name);
      has_match = true;
    }
    if (!has_match) refuse_pattern("layer", pattern, all);
  }
  return chosen;
}

Placement place_quantizers(const Survey& survey, const ByTensor<TensorType>& types,
                           const std::set<std::string>& float_layers) {
  return Placer(survey, types, float_layers).run();
}

}  // namespace ongrad::quant
