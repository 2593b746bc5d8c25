#include "quant/quantizers.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "onnx/stored_levels.h"
#include "ops/families.h"

namespace ongrad::quant {
namespace {

onnx::NodeDraft own_node(std::string_view type, Strings inputs, Strings outputs, const QuantizationGrid& grid) {
  onnx::NodeDraft node{
      std::string(type), std::move(inputs), std::move(outputs), {{"lowest", grid.lowest}, {"highest", grid.highest}}};
  node.domain = kOwnDomain;
  return node;
}

void add_fake_quantize(Editor& editor, Strings inputs, const std::string& result, DType dtype,
                       const QuantizationGrid& grid) {
  onnx::NodeDraft node = own_node(kFakeQuantize, std::move(inputs), {result}, grid);
  node.attributes.push_back({"stored_as", static_cast<int64_t>(dtype)});
  if (grid.axis) node.attributes.push_back({"axis", *grid.axis});
  editor.add_node(std::move(node));
}

}  // namespace

QuantizerNames add_quantizer(Editor& editor, const Quantizer& quantizer, const std::string& subject,
                             const std::string& input, const std::string& result) {
  editor.require_opsets({{std::string(kOwnDomain), 1}});
  const auto add = [&](std::string_view prefix, const Tensor& value, onnx::Mark mark) {
    return editor.add_weight(text_of(prefix, subject), DType::kFloat32, value, mark);
  };
  const Shape& shape = quantizer.scale.shape();
  const Strings inputs{add("quant.range/", Tensor::filled({DType::kFloat32, shape.empty() ? Shape{2} : shape}, 0),
                           onnx::Mark::kAddedWeight),
                       add("quant.first_scale/", quantizer.scale, onnx::Mark::kAddedConstant),
                       add("quant.first_zero_point/", quantizer.zero_point, onnx::Mark::kAddedConstant)};
  const Strings outputs{editor.free_name("quant.scale/" + subject), editor.free_name("quant.zero_point/" + subject)};
  onnx::NodeDraft grid = own_node(kLearnedGrid, inputs, outputs, quantizer.grid);
  if (std::isfinite(quantizer.bounds.min)) grid.attributes.push_back({"min", quantizer.bounds.min});
  if (std::isfinite(quantizer.bounds.max)) grid.attributes.push_back({"max", quantizer.bounds.max});
  const size_t position = editor.graph().nodes.size();
  editor.add_node(std::move(grid));
  add_fake_quantize(editor, {input, outputs[0], outputs[1]}, result, quantizer.dtype, quantizer.grid);
  return {result, outputs[0], position};
}

std::string add_bias_quantizer(Editor& editor, const std::string& bias, const QuantizerNames& data,
                               const QuantizerNames& weights) {
  Strings& grid_inputs = editor.graph().nodes[weights.grid_position].inputs;
  grid_inputs.insert(grid_inputs.end(), {bias, data.scale});
  QuantizationGrid grid = onnx::all_levels_of(DType::kInt32);
  grid.axis = 0;
  const std::string result = editor.free_name(bias + "/quantized");
  add_fake_quantize(editor, {bias, editor.add("Mul", {weights.scale, data.scale})}, result, DType::kInt32, grid);
  return result;
}

std::string rename_output(Editor& editor, Output tensor, std::string_view suffix) {
  const std::string name = editor.free_name(text_of(tensor.name(), suffix));
  return editor.node_that_made(tensor.name()).outputs[tensor.index] = name;
}

void rewire(Editor& editor, Edge edge, const std::string& name) {
  editor.node_that_made(std::ranges::max(edge.node->output_names)).inputs[edge.input] = name;  // Any but an empty one.
}

bool is_fake_quantize(const Operation& node) { return node.domain == kOwnDomain && node.type == kFakeQuantize; }

ByTensor<const Operation*> quantizers_in(const Survey& survey) {
  ByTensor<const Operation*> quantizers;
  for (const Operation* node : survey.nodes()) {
    if (is_fake_quantize(*node)) quantizers[node->output()] = node;
    if (!input_of(*node, 0) || !quantizers.contains(node->inputs[0])) continue;
    for (const Output output : outputs_on_same_grid(*node)) quantizers[output] = quantizers[node->inputs[0]];
  }
  return quantizers;
}

void require_prepared(const Survey& survey) {
  require(std::ranges::any_of(survey.nodes(), [](const Operation* node) { return is_fake_quantize(*node); }),
          "the model was not prepared for quantization, or is converted already; give it to quant.prepare first");
}

}  // namespace ongrad::quant
