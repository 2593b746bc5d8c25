#include "quant/survey.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "edits/edits.h"
#include "graph/schema.h"
#include "program/evaluator.h"
#include "quant/quantizers.h"
#include "source/values.h"

namespace ongrad::quant {

Survey::Survey(const Model& model) : model_(model), sources_(model.graph().operations().size()) {
  require_well_formed(model);
  const std::vector<bool> is_live = model.graph().upstream_of(model.outputs());
  for (const Operation& node : model.graph().operations()) {
    sources_[node.id] = source_of(node);
    if (is_live[node.id] && node.schema && !node.variable) nodes_.push_back(&node);
    for (size_t i = 0; i < node.inputs.size(); ++i) {
      if (node.inputs[i]) readers_[node.inputs[i]].push_back({&node, i});
    }
    for (const Output capture : node.captures) readers_[capture].push_back({&node, node.inputs.size()});
  }
  for (const Output output : model.outputs()) readers_[output].emplace_back();
}

Survey::Source Survey::source_of(const Operation& node) const {
  if (node.variable) return Source::kStored;
  if (!node.schema || node.type.starts_with("Random") || node.is_one_of({"Bernoulli", "Multinomial"}))
    return Source::kData;
  Source source = Source::kStored;
  for (const Outputs* tensors : {&node.inputs, &node.captures}) {
    for (const Output tensor : *tensors) source = tensor ? std::max(source, sources_[tensor.operation->id]) : source;
  }
  return node.is_one_of({"Shape", "Size"}) ? std::min(source, Source::kShapes) : source;
}

Tensor Survey::value_of(Output tensor) const {
  const VariablePtr& variable = tensor.operation->variable;
  if (variable && !is_half(variable->dtype)) return variable->read();
  Program program;
  Tracer tracer(model_.graph(), program, TrainingMode::inference());
  return program.evaluator().evaluate(tracer.trace({tensor}).front());
}

const std::vector<Edge>& Survey::readers(Output tensor) const {
  static const std::vector<Edge> kNone;
  const auto found = readers_.find(tensor);
  return found != readers_.end() ? found->second : kNone;
}

Edge Survey::only_reader(Output tensor) const {
  const std::vector<Edge>& all = readers(tensor);
  const bool is_input = all.size() == 1 && all[0] && all[0].input < all[0].node->inputs.size();
  return is_input && std::ranges::binary_search(nodes_, all[0].node->id, {}, &Operation::id) ? all[0] : Edge();
}

Edge Survey::bias_of(const Operation& node, int64_t channels) const {
  Edge bias{&node, 2};
  if (node.type == "MatMul") {
    const Edge sum = only_reader(node.output());
    if (!sum || sum.node->type != "Add") return {};
    bias = {sum.node, 1 - sum.input};
  }
  const bool is_scaled = node.type == "Gemm" && (number_of(node, "alpha") != 1 || number_of(node, "beta") != 1);
  if (is_scaled || !is_constant(input_of(*bias.node, bias.input))) return {};
  const Tensor value = value_of(bias.tensor());
  return value.type() == TensorType{DType::kFloat32, {channels}} && is_finite(value) ? bias : Edge();
}

bool Survey::holds_weights(Output tensor) const {
  if (!is_constant(tensor)) return false;
  const Tensor value = value_of(tensor);
  if (value.dtype() != DType::kFloat32 || value.count() == 0) return false;
  if (is_fake_quantize(*origin_of(tensor).operation)) return true;
  size_t stored_bytes = 0;
  std::set<const Operation*> seen;
  for (Outputs pending{tensor}; !pending.empty();) {
    const Operation* node = pending.back().operation;
    pending.pop_back();
    if (node == nullptr || !seen.insert(node).second) continue;
    if (node->variable) stored_bytes += node->variable->type().byte_size();
    for (const Outputs* sources : {&node->inputs, &node->captures})
      pending.insert(pending.end(), sources->begin(), sources->end());
  }
  return stored_bytes >= static_cast<size_t>(value.count()) && source::generating_formula(value, true).empty();
}

std::optional<Layer> Survey::layer_at(const Operation& node) const {
  if (!is_product(node)) return std::nullopt;
  const size_t side = node.is_one_of({"Gemm", "MatMul"}) && is_constant(node.inputs[0]) ? 0 : 1;
  if (!is_data(node.inputs[1 - side]) || !holds_weights(node.inputs[side])) return std::nullopt;
  const Shape shape = value_of(node.inputs[side]).shape();
  Layer layer{{&node, 1 - side}, {&node, side}, std::nullopt, {}};
  if (side == 0 || shape.size() < 2 || (node.type == "MatMul" && shape.size() > 2)) return layer;
  const int64_t axis = node.type == "Conv" || (node.type == "Gemm" && integer_of(node, "transB") != 0) ? 0 : 1;
  const int64_t groups = node.type == "ConvTranspose" ? integer_of(node, "group") : 1;
  if (groups == 1) layer.axis = axis;
  layer.bias = bias_of(node, shape[axis] * groups);
  return layer;
}

bool is_product(const Operation& node) {
  return node.domain.empty() && node.is_one_of({"Conv", "ConvTranspose", "Gemm", "MatMul"});
}

bool is_average(const Operation& node) {
  return node.domain.empty() && node.is_one_of({"AveragePool", "GlobalAveragePool"});
}

Outputs outputs_on_same_grid(const Operation& node) {
  const auto picks_nearest = [&] {
    return std::get<std::string>(*attribute_or_default(node, "mode")) == "nearest" &&
           number_of(node, "extrapolation_value") == 0;
  };
  const bool keeps_grid = node.is_one_of({"DepthToSpace", "Dropout", "Expand", "Flatten", "Gather", "GlobalMaxPool",
                                          "Identity", "MaxPool", "Relu", "Reshape", "Slice", "SpaceToDepth", "Split",
                                          "Squeeze", "Tile", "Transpose", "Unsqueeze"}) ||
                          (node.type == "Concat" && node.inputs.size() == 1) ||
                          (node.type == "Pad" && !input_of(node, 2)) ||
                          (node.type == "Cast" && static_cast<DType>(integer_of(node, "to")) == DType::kFloat32) ||
                          (node.type == "Resize" && picks_nearest());
  Outputs outputs;
  for (int i = 0; keeps_grid && node.domain.empty() && i < (node.type == "Split" ? node.output_count() : 1); ++i) {
    if (!node.output_names[i].empty()) outputs.push_back(node.output(i));
  }
  return outputs;
}

int64_t integer_of(const Operation& node, std::string_view attribute) {
  return std::get<int64_t>(*attribute_or_default(node, attribute));
}

double number_of(const Operation& node, std::string_view attribute) {
  return std::get<float>(*attribute_or_default(node, attribute));
}

bool is_finite(const Tensor& floats) {
  return std::ranges::all_of(floats_of(floats), [](float x) { return std::isfinite(x); });
}

}  // namespace ongrad::quant
