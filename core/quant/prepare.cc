#include <algorithm>
#include <bit>

#include "base/error.h"
#include "base/options.h"
#include "edits/branches.h"
#include "edits/edits.h"
#include "edits/inlining.h"
#include "edits/lora.h"
#include "edits/opset_upgrade.h"
#include "quant/adoption.h"
#include "quant/blocks.h"
#include "quant/calibration.h"
#include "quant/folding.h"
#include "quant/quant.h"
#include "records/records.h"

namespace ongrad::quant {
namespace {

constexpr int kOpsetWithChannelScales = 13;

int64_t bits_option(Options& options, const std::string& name) {
  const auto bits = options.value<int64_t>(name);
  require(bits >= 2 && bits <= 8, name, " is ", bits, "; expected 2 to 8");
  return bits;
}

/// Its nodes all have names, for reports. No weight is listed as an input, or runtimes would not take it as constant.
std::shared_ptr<Model> in_plain_form(const Model& model) {
  require_well_formed(model);
  const std::shared_ptr<Model> raised =
      with_flat_branches(at_opset(*with_inlined_functions(model), kOpsetWithChannelScales), Flatten::kThoseWithLayers);
  Editor editor(*raised);
  editor.unlist_initializers();
  // A Constant node is taken for a weight only in a file with no initializers, and the ranges will be such.
  const Strings weights = raised->weight_names();
  const std::set<std::string> is_weight(weights.begin(), weights.end());
  const auto holds_weight = [&](const auto& node) {
    return is_constant_node(node) && is_weight.contains(node.outputs[0]);
  };
  for (const onnx::NodeDraft& node : editor.graph().nodes) {
    if (holds_weight(node)) editor.graph().initializers.emplace_back(node.attributes[0].tensor).name = node.outputs[0];
  }
  std::erase_if(editor.graph().nodes, holds_weight);
  std::set<std::string> taken;
  for (const onnx::NodeDraft& node : editor.graph().nodes) taken.insert(node.name);
  for (onnx::NodeDraft& node : editor.graph().nodes) {
    // Runtimes may refuse this attribute on integers, even where it changes nothing.
    std::erase_if(node.attributes, [&](const onnx::AttributeDraft& attribute) {
      const auto* steps = std::get_if<Ints>(&attribute.value);
      return node.type == "AveragePool" && attribute.name == "dilations" && steps != nullptr &&
             *steps == Ints(steps->size(), 1);
    });
    if (!node.name.empty() || node.outputs.empty() || is_constant_node(node)) continue;
    for (node.name = node.outputs[0].empty() ? node.type : node.outputs[0]; !taken.insert(node.name).second;)
      node.name += '_';
  }
  return std::move(editor).finish();
}

QuantizerNames quantize_site(Editor& editor, const Site& site, const Quantizer& quantizer) {
  const std::string& name = site.tensor.name();
  if (site.readers.empty()) {
    if (site.pool) rewire(editor, site.pool, site.pooled.name());
    const std::string unrounded = rename_output(editor, site.tensor, "/float");
    return add_quantizer(editor, quantizer, name, site.source == site.tensor ? unrounded : site.source.name(), name);
  }
  const std::string result = editor.free_name(name + "/quantized");
  for (const Edge reader : site.readers) rewire(editor, reader, result);
  return add_quantizer(editor, quantizer, name, site.source.name(), result);
}

QuantizerNames quantize_weights(Editor& editor, const Survey& survey, Output weights, std::optional<int64_t> axis,
                                int64_t bits) {
  const std::string& name = weights.name();
  try {
    const Quantizer quantizer = calibrate_weights(survey.value_of(weights), axis, bits);
    return add_quantizer(editor, quantizer, name, name, editor.free_name(name + "/quantized"));
  } catch (const Error& error) {
    throw error.within("the weight " + in_quotes(name));
  }
}

std::shared_ptr<Model> with_quantizers(Model& model, const Samples& samples, const Settings& settings,
                                       const std::set<std::string>& float_layers) {
  const Survey survey(model);
  const Placement placement = place_quantizers(survey, samples.types_in(model), float_layers);
  require(!placement.sites.empty() || !placement.recurrent_weights.empty(),
          "the model has no float32 Conv, ConvTranspose, Gemm, MatMul or recurrent layer with weights to quantize",
          float_layers.empty() ? "" : ", other than its float_layers");
  std::vector<Quantizer> activations;
  try {
    activations = calibrate_activations(model, placement.sites, samples, settings.activation_bits);
  } catch (const Error& error) {
    throw error.within("the calibration data");
  }
  Editor editor(model);
  std::vector<QuantizerNames> sites;
  for (size_t i = 0; i < activations.size(); ++i)
    sites.push_back(quantize_site(editor, placement.sites[i], activations[i]));
  ByTensor<std::map<std::optional<int64_t>, QuantizerNames>> shared;  // Tied weights stay tied.
  const auto quantize = [&](Edge edge, std::optional<int64_t> axis) {
    const Output weights = origin_of(edge.tensor());
    if (!shared[weights].contains(axis))
      shared[weights][axis] = quantize_weights(editor, survey, weights, axis, settings.weight_bits);
    rewire(editor, edge, shared[weights][axis].result);
    return shared[weights][axis];
  };
  for (const Edge edge : placement.recurrent_weights) {
    require(survey.value_of(edge.tensor()).shape().size() == 3, edge.node->description(), " has no valid matrices");
    quantize(edge, 1);
  }
  for (const auto& [layer, site] : placement.layers) {
    const QuantizerNames names = quantize(layer.weights, layer.axis);
    if (layer.bias)
      rewire(editor, layer.bias, add_bias_quantizer(editor, layer.bias.tensor().name(), sites[site], names));
  }
  editor.drop_what_is_no_longer_needed();
  return std::move(editor).finish();
}

}  // namespace

Settings Settings::from_json(std::string_view json) {
  Options options(json, "quantization", &record_named("quant"));
  Settings settings{bits_option(options, "weight_bits"), bits_option(options, "activation_bits"),
                    options.get<Strings>("float_layers", {}), options.value<bool>("weights_only"),
                    options.value<int64_t>("block_size")};
  require(!settings.has_only_weights || settings.weight_bits % 4 == 0, "weight_bits is ", settings.weight_bits,
          "; expected 4 or 8 with weights_only");
  require(settings.block_size >= 16 && settings.block_size <= 256 && std::has_single_bit<uint64_t>(settings.block_size),
          "block_size is ", settings.block_size, "; expected 16, 32, 64, 128 or 256");
  if (options.value<bool>("reduce_range") && !settings.has_only_weights)
    settings.weight_bits = std::min<int64_t>(settings.weight_bits, 7);
  options.finish();
  return settings;
}

std::shared_ptr<Model> prepare(const Model& model, const Samples& samples, const Settings& settings) {
  const std::shared_ptr<Model> plain = in_plain_form(model);
  const Survey survey(*plain);
  require(!adapter_scale(*plain), "the model has adapters; merge them first");
  require(quantizers_in(survey).empty() && !has_rounded_blocks(*plain),
          "the model is prepared for quantization already");
  if (settings.has_only_weights)
    return with_nested_branches(with_rounded_blocks(*plain, settings, layers_matching(*plain, settings.float_layers)));
  if (is_quantized(survey)) return with_nested_branches(with_adopted_quantizers(*plain, settings));
  require(samples.count() > 0, "there is no calibration data; a float model needs at least one batch of inputs");
  const std::set<std::string> float_layers = layers_matching(*plain, settings.float_layers);
  return with_nested_branches(
      with_quantizers(*with_folded_layers(*plain, samples.types_in(*plain)), samples, settings, float_layers));
}

}  // namespace ongrad::quant
