#include "onnx/stored_levels.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include "base/error.h"
#include "primitives/checks.h"
#include "primitives/elementwise.h"
#include "program/evaluator.h"
#include "program/program.h"

namespace ongrad::onnx {
namespace {

struct QuantizedTensor {
  std::string name;
  TensorDraft* stored;
  Tensor scale, zero_point;
  QuantizationGrid grid;
};

Tensor computed(decltype(levels_of) formula, const Tensor& x, const Tensor& scale, const Tensor& zero_point,
                const QuantizationGrid& grid) {
  Program program;
  const auto floats = [&](const Tensor& tensor) {
    return tensor ? cast(program.constant(tensor), DType::kFloat32) : program.scalar(DType::kFloat32, 0);
  };
  return program.evaluator().evaluate(formula(floats(x), floats(scale), floats(zero_point), grid));
}

/// Deferred, so that it takes no room while it is frozen.
Tensor real_values_of(const QuantizedTensor& tensor) {
  const Tensor& levels = tensor.stored->value;
  const Tensor scale = tensor.scale.clone();
  const Tensor zero_point = tensor.zero_point ? tensor.zero_point.clone() : Tensor();
  const int64_t run = element_count(std::span(levels.shape()).subspan(tensor.grid.axis.value_or(0) + 1));
  const auto whole = [=, grid = tensor.grid](const Tensor& compact) {
    return computed(dequantized, compact, scale, zero_point, grid);
  };
  const auto element = [=](const Tensor& compact, int64_t position) {
    const auto of = [&](const Tensor& each) {
      return static_cast<float>(each.number_at(position / run % each.count()));
    };
    return (static_cast<float>(compact.number_at(position)) - (zero_point ? of(zero_point) : 0)) * of(scale);
  };
  return Tensor::deferred({DType::kFloat32, levels.shape()}, levels.clone(), {whole, element});
}

std::string parameters_of(const QuantizedTensor& tensor) {
  std::string bytes;
  for (const Tensor& each : {tensor.scale, tensor.zero_point}) {
    if (const Tensor own = each ? each.readable() : each) bytes.append(own.data<char>(), own.byte_size());
  }
  return bytes;
}

/// Whether its real values are still deferred, and follow from the integers and parameters that it has now.
bool is_untouched(const QuantizedTensor& tensor) {
  const Tensor first = tensor.stored->real.compact();
  if (!first || tensor.stored->real_parameters != parameters_of(tensor)) return false;
  const Tensor before = first.readable();
  const Tensor now = tensor.stored->value.readable();
  return before.type() == now.type() && std::memcmp(before.data(), now.data(), now.byte_size()) == 0;
}

bool is_usable_scale(const TensorDraft& scale) {
  return scale.dtype == DType::kFloat32 &&
         std::all_of(scale.value.data<float>(), scale.value.data<float>() + scale.value.count(),
                     [](float x) { return x > 0 && std::isnormal(x); });
}

bool holds_levels(const TensorDraft& tensor) {
  return can_hold_levels(tensor.dtype) && !tensor.value.shape().empty() && tensor.value.count() > 0;
}

using StoredTensors = std::unordered_map<std::string, TensorDraft*>;

StoredTensors stored_tensors_of(GraphDraft& graph) {
  StoredTensors stored;
  visit_stored(graph, [&](const std::string& name, TensorDraft& tensor) {
    if (tensor.value) stored[name] = &tensor;
  });
  return stored;
}

/// Whatever is amiss is left for the operator to refuse.
std::optional<QuantizedTensor> dequantized_by(const NodeDraft& node, const StoredTensors& stored) {
  if (node.type != "DequantizeLinear" || !node.domain.empty() || node.inputs.size() < 2 || node.inputs.size() > 3 ||
      attribute_of<int64_t>(node, "block_size", 0) != 0 || attribute_of<int64_t>(node, "output_dtype", 0) > 1)
    return std::nullopt;
  std::vector<TensorDraft*> inputs;
  for (const std::string& name : node.inputs) {
    if (name.empty() && inputs.size() == 2) break;
    if (!stored.contains(name)) return std::nullopt;
    inputs.push_back(stored.at(name));
  }
  if (!holds_levels(*inputs[0]) || !is_usable_scale(*inputs[1])) return std::nullopt;
  const Tensor& levels = inputs[0]->value;
  QuantizedTensor found{node.inputs[0], inputs[0], inputs[1]->value, inputs.size() > 2 ? inputs[2]->value : Tensor(),
                        levels_used_by(levels)};
  if (found.zero_point && (found.zero_point.dtype() != levels.dtype() ||
                           (found.zero_point.count() != 1 && found.zero_point.shape() != found.scale.shape())))
    return std::nullopt;
  if (found.scale.count() == 1) return found;
  const int64_t rank = std::ssize(levels.shape());
  const int64_t axis = attribute_of<int64_t>(node, "axis", 1);
  if (axis < -rank || axis >= rank) return std::nullopt;
  found.grid.axis = (axis + rank) % rank;
  return found.scale.shape() == Shape{levels.shape()[(axis + rank) % rank]} ? std::optional(found) : std::nullopt;
}

std::vector<QuantizedTensor> quantized_tensors_of(GraphDraft& graph) {
  std::vector<const NodeDraft*> dequantizers;
  visit_graphs(graph, [&](const GraphDraft& each) {
    for (const NodeDraft& node : each.nodes) {
      if (node.type == "DequantizeLinear") dequantizers.push_back(&node);
    }
  });
  if (dequantizers.empty()) return {};
  std::unordered_map<std::string, int> reads;
  visit_graphs(graph, [&](const GraphDraft& each) {
    for (const PortDraft& output : each.outputs) ++reads[output.name];
    for (const NodeDraft& node : each.nodes) {
      for (const std::string& name : node.inputs) ++reads[name];
    }
  });
  const StoredTensors stored = stored_tensors_of(graph);
  std::vector<QuantizedTensor> all;
  for (const NodeDraft* node : dequantizers) {
    const std::optional<QuantizedTensor> found = dequantized_by(*node, stored);
    if (found && reads[found->name] == 1) all.push_back(*found);
  }
  return all;
}

}  // namespace

bool can_hold_levels(DType dtype) {
  return std::ranges::count(std::array{DType::kInt4, DType::kUInt4, DType::kInt8, DType::kUInt8, DType::kInt16,
                                       DType::kUInt16, DType::kInt32},
                            dtype) > 0;
}

QuantizationGrid all_levels_of(DType dtype) {
  if (dtype == DType::kInt32) return {-(1 << 30), 1 << 30};  // The rest is for the products that are added to a bias.
  const auto [lowest, highest] = range_of(dtype);
  return {static_cast<int64_t>(lowest), static_cast<int64_t>(highest)};
}

QuantizationGrid levels_used_by(const Tensor& integers) {
  const Tensor levels = integers.readable();
  const auto [least, most] = visit_dtype(levels.dtype(), [&]<class T>(T) {
    T low = *levels.data<T>();
    T high = low;
    for (const T level : std::span(levels.data<T>(), levels.count())) {  // Several times as fast as minmax.
      low = std::min(low, level);
      high = std::max(high, level);
    }
    return std::pair(static_cast<int64_t>(low), static_cast<int64_t>(high));
  });
  const QuantizationGrid all = all_levels_of(integers.dtype());
  if (least == most || integers.dtype() == DType::kInt32)
    return {std::min(least, all.lowest), std::max(most, all.highest)};
  const auto bound = static_cast<int64_t>(std::bit_ceil<uint64_t>(std::max({-least, most, int64_t{2}}))) - 1;
  return {std::min(least, std::max(-bound, all.lowest)), std::max(most, bound)};
}

Tensor rounded_to_levels(const Tensor& real, const Tensor& scale, const Tensor& zero_point,
                         const QuantizationGrid& grid) {
  return computed(levels_of, real, scale, zero_point, grid);
}

Grids attach_real_values(GraphDraft& graph) {
  Grids grids;
  for (const QuantizedTensor& tensor : quantized_tensors_of(graph)) {
    if (!tensor.stored->real)
      std::tie(tensor.stored->real, tensor.stored->real_parameters) =
          std::pair(real_values_of(tensor), parameters_of(tensor));
    grids[tensor.name] = tensor.grid;
  }
  for (const auto& [name, stored] : stored_tensors_of(graph)) {
    if (!grids.contains(name)) stored->real = {};  // An edit has given it another reader.
  }
  return grids;
}

void settle_levels(GraphDraft& graph) {
  for (const QuantizedTensor& tensor : quantized_tensors_of(graph)) {
    const auto& [name, stored, scale, zero_point, grid] = tensor;
    if (!stored->real || is_untouched(tensor)) continue;
    const Tensor before = computed(dequantized, stored->value, scale, zero_point, grid);
    const Tensor real = stored->real.readable();
    if (std::memcmp(real.data(), before.data(), real.byte_size()) == 0) continue;
    const Tensor rounded = rounded_to_levels(real, scale, zero_point, grid);
    const QuantizationGrid all = all_levels_of(stored->dtype);
    std::vector<int64_t> levels = stored->value.to_ints();
    for (size_t i = 0; i < levels.size(); ++i) {
      // A float does not hold every int32, so what has not changed keeps its integer.
      if (real.data<float>()[i] == before.data<float>()[i]) continue;
      const float level = rounded.data<float>()[i];
      require(!std::isnan(level), in_quotes(name), " holds NaN, which no integer stands for");
      levels[i] = std::clamp(static_cast<int64_t>(level), all.lowest, all.highest);
    }
    stored->value = converted(Tensor::borrow({DType::kInt64, before.shape()}, levels.data()), stored->dtype);
  }
}

}  // namespace ongrad::onnx
