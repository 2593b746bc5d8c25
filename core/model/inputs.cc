#include "model/inputs.h"

#include <algorithm>
#include <cmath>

#include "graph/schema.h"
#include "onnx/ports.h"

namespace ongrad {
namespace {

/// None unless they are at hand, and count from the front.
std::optional<Ints> listed_axes(const Operation& node) {
  const auto* attribute = find_attribute<Ints>(node.attributes, "axes");
  const VariablePtr stored = node.inputs.size() > 1 ? variable_behind(node.inputs[1]) : nullptr;
  if (attribute == nullptr && !(stored && is_integer(stored->read().dtype()))) return std::nullopt;
  Ints axes = attribute != nullptr ? *attribute : stored->read().to_ints();
  std::ranges::sort(axes);
  return !axes.empty() && axes.front() >= 0 ? std::optional(axes) : std::nullopt;
}

struct TensorAxis {
  Output tensor;
  int64_t axis;
};

/// The axes of a node's inputs that an axis of its result comes from.
std::vector<TensorAxis> sources_of_axis(const Operation& node, int64_t axis) {
  const Outputs& inputs = node.inputs;
  if (const auto* order = find_attribute<Ints>(node.attributes, "perm"))
    return axis < std::ssize(*order) ? std::vector<TensorAxis>{{inputs[0], (*order)[axis]}} : std::vector<TensorAxis>();
  if (node.is_one_of({"Squeeze", "Unsqueeze"})) {
    const std::optional<Ints> axes = listed_axes(node);
    if (!axes) return {};
    if (node.type == "Unsqueeze") return {{inputs[0], axis - (std::ranges::upper_bound(*axes, axis) - axes->begin())}};
    for (const int64_t removed : *axes) axis += removed <= axis ? 1 : 0;
    return {{inputs[0], axis}};
  }
  if (node.type == "Gather" && inputs.size() == 2) {
    if (variable_behind(inputs[0])) return {{inputs[1], axis}};  // an embedding
    const VariablePtr index = variable_behind(inputs[1]);
    const auto* along = find_attribute<int64_t>(node.attributes, "axis");
    const bool drops_earlier_axis =
        index && index->shape().empty() && (along == nullptr || (*along >= 0 && *along <= axis));
    return {{inputs[0], drops_earlier_axis ? axis + 1 : axis}};
  }
  if (node.is_one_of({"Cast", "Dropout", "LayerNormalization", "MatMul", "Relu", "Sigmoid", "Slice", "Split", "Tanh"}))
    return {{inputs[0], axis}};
  std::vector<TensorAxis> sources;
  for (const Output input : node.is_one_of({"Add", "Concat", "Div", "Mul", "Sub"}) ? inputs : Outputs())
    sources.push_back({input, axis});
  return sources;
}

bool handles_nan(const Operation& node) {
  const auto is_nan = [](float x) { return std::isnan(x); };
  const auto* replaced = find_attribute<float>(node.attributes, "replaced_value_float");
  const auto* keys = find_attribute<Floats>(node.attributes, "keys_floats");
  return node.type == "IsNaN" || (replaced != nullptr && is_nan(*replaced)) ||
         (keys != nullptr && std::ranges::any_of(*keys, is_nan)) ||
         find_attribute(node.attributes, "nodes_missing_value_tracks_true") != nullptr;
}

/// Whether some input has an axis that is called "batch", or starts with the free axis that the first output starts
/// with.
bool names_free_batch(const onnx::GraphDraft& graph) {
  const Strings result = graph.outputs.empty() ? Strings() : onnx::dimension_symbols(graph.outputs[0]);
  return std::ranges::any_of(graph.inputs, [&](const onnx::PortDraft& input) {
    const Strings symbols = onnx::dimension_symbols(input);
    if (symbols.size() < 2) return false;
    return std::ranges::count(symbols, "batch") > 0 ||
           (!result.empty() && !result[0].empty() && symbols[0] == result[0]);
  });
}

}  // namespace

ByTensor<int64_t> recurrent_batch_axes(const Model& model) {
  std::vector<TensorAxis> pending;
  for (const Operation* outer : model.document().operations) {
    visit_nested(*outer, [&](const Operation& node) {
      if (!node.is_one_of({"RNN", "GRU", "LSTM", "DynamicQuantizeLSTM"})) return;
      const auto* layout = find_attribute<int64_t>(node.attributes, "layout");
      for (const size_t index : {0, 5, 6}) {
        if (index < node.inputs.size())
          pending.push_back({node.inputs[index], layout != nullptr && *layout != 0 ? 0 : 1});
      }
    });
  }
  ByTensor<int64_t> axes;
  std::set<const Operation*> seen;
  for (size_t next = 0; next < pending.size(); ++next) {
    const Output tensor = origin_of(pending[next].tensor);
    const int64_t axis = pending[next].axis;
    if (!tensor || axis < 0 || !seen.insert(tensor.operation).second) continue;
    // An input with fewer axes than that was broadcast on its way.
    if (std::ranges::count(model.inputs(), tensor) > 0 && declared_size(tensor, std::max<int64_t>(axis, 1)))
      axes[tensor] = axis;
    if (!tensor.operation->inputs.empty())
      std::ranges::copy(sources_of_axis(*tensor.operation, axis), std::back_inserter(pending));
  }
  return axes;
}

std::optional<int64_t> declared_size(Output input, int64_t axis) {
  const std::optional<Shape>& shape = input.type().shape;
  return shape && axis < std::ssize(*shape) ? std::optional((*shape)[axis]) : std::nullopt;
}

Output leading_input(const Model& model) {
  for (const int64_t axis : {1, 0}) {
    const auto found =
        std::ranges::find_if(model.inputs(), [&](Output input) { return declared_size(input, axis).has_value(); });
    if (found != model.inputs().end()) return *found;
  }
  return {};
}

std::optional<int64_t> fixed_batch_size(const Model& model) {
  ByTensor<int64_t> axes = recurrent_batch_axes(model);
  const Output leading = leading_input(model);
  if (leading && !names_free_batch(model.document().draft.graph)) axes.try_emplace(leading, 0);
  for (const auto& [input, axis] : axes) {
    if (declared_size(input, axis) != kUnknownDim) return declared_size(input, axis);
  }
  return std::nullopt;
}

BatchAxes batch_axes_of(const Model& model) {
  BatchAxes found{!fixed_batch_size(model), recurrent_batch_axes(model), {}, false, std::nullopt};
  const Output leading = leading_input(model);
  if (!leading) return found;
  const auto symbols_of = [](const std::vector<onnx::PortDraft>& ports, Output tensor) {
    const auto port = std::ranges::find(ports, tensor.name(), &onnx::PortDraft::name);
    return port != ports.end() ? onnx::dimension_symbols(*port) : Strings();
  };
  const onnx::GraphDraft& graph = model.document().draft.graph;
  const int64_t axis = found.of_inputs.contains(leading) ? found.of_inputs.at(leading) : 0;
  found.is_time_first = axis == 1;
  const Strings data = symbols_of(graph.inputs, leading);
  // Some exporters give all free axes one name.
  if (axis >= std::ssize(data) || data[axis].empty() || std::ranges::count(data, data[axis]) > 1) return found;
  for (const Output input : model.inputs()) {
    const Strings own = symbols_of(graph.inputs, input);
    if (!own.empty() && !own[0].empty() && std::ranges::count(data, own[0]) > 0 &&
        std::ranges::count(own, data[axis]) == 0 && !found.of_inputs.contains(input))
      found.shared.insert(input);
  }
  const Outputs outputs = model.float_outputs();
  const Strings result = outputs.empty() ? Strings() : symbols_of(graph.outputs, outputs[0]);
  if (std::ranges::count(result, data[axis]) == 1)
    found.of_output = std::ranges::find(result, data[axis]) - result.begin();
  return found;
}

OutputSet inputs_taking_nan(const Model& model) {
  const Operations& operations = model.document().operations;
  std::vector<bool> leads_to_handler(model.graph().operations().size());
  for (auto node = operations.rbegin(); node != operations.rend(); ++node) {
    const bool is_layer = (*node)->inputs.size() > 1 && use_of(**node, 1) == Use::kParameter;
    if (!handles_nan(**node) && (!leads_to_handler[(*node)->id] || is_layer)) continue;
    for (const Output input : (*node)->inputs) {
      if (input) leads_to_handler[input.operation->id] = true;
    }
  }
  OutputSet inputs;
  for (const Output input : model.inputs()) {
    if (leads_to_handler[input.operation->id] && is_float(input.type().dtype)) inputs.insert(input);
  }
  return inputs;
}

}  // namespace ongrad
