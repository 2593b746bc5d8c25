// Patterns of nodes that mean something else in training than their ONNX operators say.
#include <algorithm>
#include <cmath>

#include "source/structure.h"
#include "source/values.h"

namespace ongrad::source {
namespace {

/// The value of a stored tensor whose elements are all equal, also behind nodes that convert or spread it.
std::optional<double> constant_number(const DraftIndex& index, std::string name) {
  constexpr int kMostSteps = 3;
  for (int step = 0; step < kMostSteps; ++step) {
    if (const NodeDraft* view = index.producer(name, {"Cast", "CastLike", "Expand"}, 1)) name = view->inputs[0];
  }
  const NodeDraft* filler = index.producer(name, {"ConstantOfShape"}, 1);
  const Tensor value =
      filler != nullptr && filler->attributes.size() == 1 ? filler->attributes[0].tensor.value : index.constant(name);
  constexpr int64_t kMostElements = 4096;
  if (!value || !is_float(value.dtype()) || value.count() == 0 || value.count() > kMostElements || !is_uniform(value))
    return std::nullopt;
  return value.number_at(0);
}

bool is_unit_uniform_draw(const DraftIndex& index, const std::string& name) {
  const NodeDraft* node = index.producer(name, {"RandomUniform", "RandomUniformLike"}, 0);
  return node != nullptr && onnx::attribute_of(*node, "low", 0.0F) == 0 && onnx::attribute_of(*node, "high", 1.0F) == 1;
}

/// The chance of a 1, if the tensor is drawn as zeros and ones with a chance that is fixed.
std::optional<double> chance_of_keeping(const DraftIndex& index, std::string name) {
  for (int step = 0; step < 2; ++step) {
    if (const NodeDraft* cast = index.producer(name, {"Cast", "CastLike"}, 1)) name = cast->inputs[0];
  }
  if (const NodeDraft* draw = index.producer(name, {"Bernoulli"}, 1)) return constant_number(index, draw->inputs[0]);
  const NodeDraft* floor = index.producer(name, {"Floor"}, 1);
  const NodeDraft* test = floor != nullptr
                              ? index.producer(floor->inputs[0], {"Add"}, 2)
                              : index.producer(name, {"Less", "LessOrEqual", "Greater", "GreaterOrEqual"}, 2);
  for (size_t draw = 0; test != nullptr && draw < 2; ++draw) {
    const std::optional<double> bound =
        is_unit_uniform_draw(index, test->inputs[draw]) ? constant_number(index, test->inputs[1 - draw]) : std::nullopt;
    if (bound) return floor != nullptr || test->type.starts_with("Less") == (draw == 0) ? *bound : 1 - *bound;
  }
  return std::nullopt;
}

/// The node that makes this tensor by dividing its first input by a constant, and that constant.
std::pair<NodeDraft*, double> rescaling_that_makes(const DraftIndex& index, const std::string& name) {
  NodeDraft* node = index.producer(name, {"Div", "Mul"}, 2);
  const std::optional<double> number = node != nullptr ? constant_number(index, node->inputs[1]) : std::nullopt;
  if (!number || *number == 0) return {nullptr, 1};
  return {node, node->type == "Div" ? *number : 1 / *number};
}

void mark_if_drop_mask(const DraftIndex& index, NodeDraft& product, size_t branch) {
  const std::string& mask = product.inputs[1 - branch];
  const auto [scaled_mask, divisor] = rescaling_that_makes(index, mask);
  const std::optional<double> kept = chance_of_keeping(index, scaled_mask != nullptr ? scaled_mask->inputs[0] : mask);
  const auto undoes_dropping = [&](double by) { return std::abs(by - *kept) <= 2e-3 * *kept; };
  // A constant times a mask is a sample, such as a random sign, and not a branch.
  if (!kept || std::isnan(*kept) || *kept <= 0 || *kept > 1 || index.constant(product.inputs[branch]) ||
      (scaled_mask != nullptr && !undoes_dropping(divisor)))
    return;
  product.marks.input_without_dropout = branch;
  if (scaled_mask != nullptr) return;
  // The division by the chance may instead come before the mask, or after it.
  const std::vector<Read>& later = index.reads(product.outputs[0]);
  for (const std::string& name :
       {index.reads(product.inputs[branch]).size() == 1 ? product.inputs[branch] : "",
        later.size() == 1 && later[0].input == 0 && !later[0].node->outputs.empty() ? later[0].node->outputs[0] : ""}) {
    const auto [rescaling, by] = rescaling_that_makes(index, name);
    if (rescaling == nullptr || !undoes_dropping(by)) continue;
    rescaling->marks.input_without_dropout = 0;
    return;
  }
}

void take_for_detached(NodeDraft& node, size_t input) {
  node.marks.detached_inputs = {static_cast<int64_t>(input)};
  node.marks.is_guess = true;
}

}  // namespace

void mark_straight_through(const DraftIndex& index) {
  for (NodeDraft* node : index.nodes()) {
    if (node->is_recorded || !is_node(*node, {"Add", "Sub"}, 2)) continue;
    const bool subtracts = node->type == "Sub";
    // y + (x - x), where nothing but the gradient can be the point of the zeros
    for (size_t side = 0; side < 2 && !subtracts; ++side) {
      NodeDraft* zeros = index.producer(node->inputs[side], {"Sub"}, 2);
      if (zeros != nullptr && !zeros->is_recorded && zeros->inputs[0] == zeros->inputs[1] &&
          index.reads(node->inputs[side]).size() == 1 && !index.constant(node->inputs[1 - side]))
        take_for_detached(*zeros, 1);
    }
    // x + (y - x), (y - x) + x, and x - (x - y)
    for (size_t side = subtracts ? 1 : 0; side < 2; ++side) {
      const NodeDraft* difference = index.producer(node->inputs[side], {"Sub"}, 2);
      if (difference != nullptr && difference->inputs[subtracts ? 0 : 1] == node->inputs[1 - side] &&
          !index.constant(node->inputs[1 - side]))
        take_for_detached(*node, side);
    }
  }
}

void mark_drop_masks(const DraftIndex& index) {
  const auto draws = [](const NodeDraft* node) {
    return node->type.starts_with("RandomUniform") || node->type == "Bernoulli";
  };
  if (std::ranges::none_of(index.nodes(), draws)) return;
  for (NodeDraft* node : index.nodes()) {
    for (size_t branch = 0; branch < 2 && is_node(*node, {"Mul"}, 2); ++branch) mark_if_drop_mask(index, *node, branch);
  }
}

}  // namespace ongrad::source
