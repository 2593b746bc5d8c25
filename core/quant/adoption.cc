#include "quant/adoption.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/saturation.h"
#include "onnx/ports.h"
#include "onnx/stored_levels.h"
#include "primitives/checks.h"
#include "quant/quantizers.h"

namespace ongrad::quant {
namespace {

bool is_dequantize(const Operation& node) { return node.domain.empty() && node.type == "DequantizeLinear"; }

bool have_same_parameters(const Quantizer& a, const Quantizer& b) {
  return a.dtype == b.dtype && std::ranges::equal(floats_of(a.scale), floats_of(b.scale)) &&
         std::ranges::equal(floats_of(a.zero_point), floats_of(b.zero_point));
}

/// The same range in fewer levels, if it has more than these bits hold.
Quantizer with_bits(Quantizer quantizer, int64_t bits, bool is_symmetric) {
  const QuantizationGrid old = quantizer.grid;
  const int64_t count = int64_t{1} << bits;
  if (bits == 8 || old.highest - old.lowest < count) return quantizer;
  QuantizationGrid& grid = quantizer.grid;
  grid.highest = old.lowest < 0 ? count / 2 - 1 : count - 1;
  grid.lowest = old.lowest >= 0 ? 0 : is_symmetric ? -grid.highest : -count / 2;
  const float ratio = static_cast<float>(old.highest - old.lowest) / static_cast<float>(grid.highest - grid.lowest);
  for (float& scale : floats_of(quantizer.scale)) scale *= ratio;
  for (float& zero : floats_of(quantizer.zero_point))
    zero = static_cast<float>(grid.lowest) + std::rint((zero - static_cast<float>(old.lowest)) / ratio);
  return quantizer;
}

class Adoption {
 public:
  Adoption(const Model& model, const Settings& settings) : survey_(model), editor_(model), settings_(settings) {}

  std::shared_ptr<Model> run() && {
    for (const Operation* node : survey_.nodes()) {
      if (is_dequantize(*node) && survey_.is_data(node->inputs[0])) adopt_activation(*node);
      if (input_of(*node, 0) && adopted_.contains(node->inputs[0])) {
        for (const Output output : outputs_on_same_grid(*node)) adopted_[output] = adopted_[node->inputs[0]];
      }
      if (const std::optional<Layer> layer = survey_.layer_at(*node)) adopt_layer(*layer);
    }
    require(!adopted_.empty() || !weights_.empty(),
            "the model is quantized already, but has no layer between QuantizeLinear and DequantizeLinear");
    editor_.drop_what_is_no_longer_needed();
    return std::move(editor_).finish();
  }

 private:
  /// A DequantizeLinear, and the float tensor that its integers are rounded from, if the file has that.
  struct Pair {
    Quantizer quantizer;
    Output source;
  };
  struct Adopted {
    Quantizer quantizer;
    QuantizerNames names;
  };

  std::optional<Quantizer> parameters_of(const Operation& node) const {
    const Output zero_point = input_of(node, 2);
    const auto* block = find_attribute<int64_t>(node.attributes, "block_size");
    if (!survey_.is_constant(node.inputs[1]) || (zero_point && !survey_.is_constant(zero_point)) ||
        (block != nullptr && *block != 0))
      return std::nullopt;
    const Tensor scale = survey_.value_of(node.inputs[1]).clone();
    const Tensor zero = zero_point ? survey_.value_of(zero_point) : Tensor::filled({DType::kUInt8, {}}, 0);
    const auto is_usable = [](float x) { return x > 0 && std::isnormal(x); };
    if (scale.dtype() != DType::kFloat32 || size_of(zero.dtype()) > 2 ||
        !std::ranges::all_of(floats_of(scale), is_usable))
      return std::nullopt;
    const auto* code = find_attribute<int64_t>(node.attributes, "output_dtype");
    const DType dtype =
        !is_dequantize(node) && code != nullptr && *code != 0 ? static_cast<DType>(*code) : zero.dtype();
    return Quantizer{dtype, onnx::all_levels_of(dtype), scale, converted(zero, DType::kFloat32)};
  }

  /// PyTorch puts a Cast between the two, and a Clip for fewer levels.
  std::optional<Pair> pair_ending_at(const Operation& dequantize) const {
    std::optional<Quantizer> quantizer = parameters_of(dequantize);
    if (!quantizer) return std::nullopt;
    const Operation* node = dequantize.inputs[0].operation;
    QuantizationGrid bounds{INT32_MIN, INT32_MAX};
    for (; node->is_one_of({"Cast", "Clip", "Identity"}) && !node->variable; node = node->inputs[0].operation) {
      if (node->type == "Cast" && static_cast<DType>(integer_of(*node, "to")) != quantizer->dtype) return std::nullopt;
      for (const auto& [index, bound] : {std::pair(1, &bounds.lowest), std::pair(2, &bounds.highest)}) {
        const Output given = input_of(*node, index);
        if (given && (!survey_.is_constant(given) || std::abs(*bound) < INT32_MAX)) return std::nullopt;
        if (given) *bound = saturated<int32_t>(survey_.value_of(given).number_at(0));
      }
    }
    const std::optional<Quantizer> first =
        node->type == "QuantizeLinear" && node->domain.empty() ? parameters_of(*node) : std::nullopt;
    if (first && !input_of(dequantize, 2)) quantizer->dtype = first->dtype;
    if (!first || !have_same_parameters(*first, *quantizer)) return std::nullopt;
    quantizer->grid = {std::max(first->grid.lowest, bounds.lowest), std::min(first->grid.highest, bounds.highest)};
    const auto is_level = [&](double zero) {
      return static_cast<double>(quantizer->grid.lowest) <= zero &&
             zero <= static_cast<double>(quantizer->grid.highest);
    };
    if (quantizer->grid.lowest >= quantizer->grid.highest ||
        !std::ranges::all_of(floats_of(quantizer->zero_point), is_level))
      return std::nullopt;
    return Pair{*quantizer, node->inputs[0]};
  }

  /// The tensor comes from elsewhere from now on.
  const std::string& take_name(Output tensor) {
    rename_output(editor_, tensor, "/replaced");
    return tensor.name();
  }

  void adopt_activation(const Operation& node) {
    std::optional<Pair> pair = pair_ending_at(node);
    if (!pair || pair->quantizer.scale.count() != 1) return;
    Quantizer& quantizer = pair->quantizer;
    for (Tensor* number : {&quantizer.scale, &quantizer.zero_point})
      *number = Tensor::copy_of({DType::kFloat32, {}}, number->data());
    const auto covers = [&](const ByTensor<Adopted>& earlier) {
      const auto found = earlier.find(pair->source);
      return found != earlier.end() && have_same_parameters(found->second.quantizer, quantizer) &&
             found->second.quantizer.grid.lowest >= quantizer.grid.lowest &&
             found->second.quantizer.grid.highest <= quantizer.grid.highest;
    };
    const std::string& result = take_name(node.output());
    // The same rounding again, as after a Reshape or for a second reader, stays tied to the first.
    if (covers(adopted_) || covers(by_source_)) {
      const Adopted first = (covers(adopted_) ? adopted_ : by_source_)[pair->source];
      editor_.add_node({"Identity", {covers(adopted_) ? pair->source.name() : first.names.result}, {result}});
      adopted_[node.output()] = first;
      return;
    }
    Quantizer start = quantizer;
    start.scale = start.scale.clone();
    start.zero_point = start.zero_point.clone();
    const QuantizerNames names =
        add_quantizer(editor_, with_bits(start, settings_.activation_bits, false), result, pair->source.name(), result);
    adopted_[node.output()] = by_source_[pair->source] = {quantizer, names};
  }

  /// A float weight in place of the integers that this node reads, under their name if nothing else needs that.
  std::string real_weight(const Operation& dequantize) {
    const Output stored = dequantize.inputs[0];
    if (!stored.operation->variable || !is_float(stored.operation->variable->dtype)) {
      return editor_.add_weight(stored.name() + ".real", DType::kFloat32, survey_.value_of(dequantize.output()).clone(),
                                onnx::Mark::kAddedWeight);
    }
    onnx::TensorDraft& tensor = editor_.stored(stored.name());
    tensor = {tensor.name, DType::kFloat32, tensor.real};
    onnx::filter_value_infos(editor_.graph(), [&](const std::string& name) { return name != stored.name(); });
    return stored.name();
  }

  const Adopted* adopt_weights(const Operation& node) {
    if (weights_.contains(node.output())) return &weights_[node.output()];
    const std::optional<Pair> pair = pair_ending_at(node);
    std::optional<Quantizer> found = pair ? pair->quantizer : parameters_of(node);
    if (!found) return nullptr;
    const Output stored = node.inputs[0];
    const Tensor levels = survey_.value_of(stored);
    if (!pair) {
      const Tensor& integers = is_float(levels.dtype()) ? editor_.stored(stored.name()).value : levels;
      if (size_of(integers.dtype()) > 2) return nullptr;
      found->dtype = integers.dtype();
      found->grid = onnx::levels_used_by(integers);
    }
    if (found->scale.count() > 1)
      found->grid.axis = normalize_axis(integer_of(node, "axis"), std::ssize(levels.shape()));
    found->scale = Tensor::copy_of({DType::kFloat32, {found->scale.count()}}, found->scale.data());
    const std::string weight = pair ? pair->source.name() : real_weight(node);
    const QuantizerNames names = add_quantizer(editor_, with_bits(*found, settings_.weight_bits, true), weight, weight,
                                               take_name(node.output()));
    return &(weights_[node.output()] = {*found, names});
  }

  void adopt_layer(const Layer& layer) {
    const Operation* source = layer.weights.tensor().operation;
    bool is_rearranged = false;
    for (; source->is_one_of({"Identity", "Transpose", "Reshape"}) && !source->variable;
         source = source->inputs[0].operation)
      is_rearranged |= source->type != "Identity";
    const Adopted* weights = is_dequantize(*source) ? adopt_weights(*source) : nullptr;
    if (weights == nullptr || !layer.bias || !adopted_.contains(layer.data.tensor())) return;
    const std::optional<int64_t>& axis = weights->quantizer.grid.axis;
    if (axis && (is_rearranged || axis != layer.axis)) return;
    const Output bias = origin_of(layer.bias.tensor());
    const bool is_int32 = is_dequantize(*bias.operation) && !pair_ending_at(*bias.operation);
    if (!is_int32 && (is_dequantize(*bias.operation) || layer.bias.node != &layer.node()))
      return;  // A runtime adds it later.
    if (is_int32 && !biases_.contains(bias)) {
      biases_[bias] = real_weight(*bias.operation);
      editor_.add_node({"Identity", {biases_[bias]}, {take_name(bias)}});
    }
    rewire(editor_, layer.bias,
           add_bias_quantizer(editor_, is_int32 ? biases_[bias] : bias.name(), adopted_[layer.data.tensor()].names,
                              weights->names));
  }

  Survey survey_;
  Editor editor_;
  const Settings& settings_;
  ByTensor<Adopted> adopted_;    // each activation that lies on a grid
  ByTensor<Adopted> by_source_;  // each that is rounded onto one
  ByTensor<Adopted> weights_;
  ByTensor<std::string> biases_;
};

}  // namespace

bool is_quantized(const Survey& survey) {
  return std::ranges::any_of(survey.nodes(), [](const Operation* node) { return is_dequantize(*node); });
}

std::shared_ptr<Model> with_adopted_quantizers(const Model& model, const Settings& settings) {
  require(settings.float_layers.empty(), "the model is quantized already, so float_layers cannot choose its layers");
  return Adoption(model, settings).run();
}

}  // namespace ongrad::quant
