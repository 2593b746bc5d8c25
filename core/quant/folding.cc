#include "quant/folding.h"

#include <algorithm>
#include <cmath>

#include "edits/editor.h"
#include "primitives/checks.h"

namespace ongrad::quant {
namespace {

using Numbers = std::vector<double>;

/// One layer, whose product is to be multiplied by `gain_` and then moved by `shift_`.
class Folding {
 public:
  Folding(const Survey& survey, const Layer& layer, int64_t axis, const Shape& result)
      : survey_(survey),
        layer_(layer),
        weight_axis_(axis),
        rank_(std::ssize(result)),
        gain_(result[1], 1),
        shift_(result[1]) {}

  /// Returns whether the layer is to change.
  bool gather() {
    const Operation& node = layer_.node();
    const bool is_gemm = node.type == "Gemm";
    if (is_gemm) std::ranges::fill(gain_, number_of(node, "alpha"));
    if (const Output bias = input_of(node, 2)) {
      const Numbers terms = per_channel(bias, is_gemm ? rank_ : 2);
      if (terms.empty()) return false;
      for (size_t i = 0; i < terms.size(); ++i) shift_[i] = terms[i] * (is_gemm ? number_of(node, "beta") : 1);
      terms_.push_back(bias);
    }
    for (Edge next = survey_.only_reader(node.output()); next && absorb(next); next = survey_.only_reader(result()))
      folded_.push_back(next.node);
    return !folded_.empty() || scales() || (!terms_.empty() && !layer_.bias);
  }

  void apply(Editor& editor) const {
    Strings inputs{layer_.data.tensor().name(), scales() ? scaled_weights(editor) : layer_.weights.tensor().name()};
    if (!terms_.empty()) inputs.push_back(bias(editor));
    for (const Operation* gone : folded_) rename_result(editor, *gone);
    onnx::NodeDraft& node = editor.node_that_made(layer_.node().output().name());
    if (node.type == "MatMul") node.type = "Gemm";
    std::erase_if(node.attributes, [](const auto& each) { return each.name == "alpha" || each.name == "beta"; });
    node.inputs = std::move(inputs);
    node.outputs = {result().name()};
  }

 private:
  Output result() const { return (folded_.empty() ? &layer_.node() : folded_.back())->output(); }
  bool scales() const { return std::ranges::count(gain_, 1) != std::ssize(gain_); }

  static void rename_result(Editor& editor, const Operation& node) {
    editor.node_that_made(node.output().name()).outputs[0] = editor.free_name(node.output().name());
  }

  /// Empty unless it is a finite constant that varies only along axis 1, when broadcast to this rank.
  Numbers per_channel(Output tensor, int64_t rank) const {
    if (!survey_.is_constant(tensor)) return {};
    const Tensor value = survey_.value_of(tensor);
    const int64_t axis = std::ssize(value.shape()) - (rank - 1);
    const bool varies = axis >= 0 && axis <= 1 && value.shape()[axis] == std::ssize(gain_);
    if (axis > 1 || value.count() != (varies ? std::ssize(gain_) : 1)) return {};
    Numbers numbers;
    for (int64_t i = 0; i < std::ssize(gain_); ++i) {
      if (!std::isfinite(numbers.emplace_back(value.number_at(varies ? i : 0)))) return {};
    }
    return numbers;
  }

  bool absorb(Edge edge) {
    const Operation& node = *edge.node;
    if (node.type == "BatchNormalization") return edge.input == 0 && absorb_batch_norm(node);
    const bool is_affine = node.is_one_of({"Add", "Mul"}) || (node.is_one_of({"Sub", "Div"}) && edge.input == 0);
    if (!is_affine) return false;
    const Output operand = node.inputs[1 - edge.input];
    const Numbers numbers = per_channel(operand, rank_);
    if (numbers.empty() || (node.type == "Div" && std::ranges::count(numbers, 0) > 0)) return false;
    const bool is_term = node.is_one_of({"Add", "Sub"});
    for (size_t i = 0; i < numbers.size(); ++i) {
      const double factor = is_term ? 1 : node.type == "Mul" ? numbers[i] : 1 / numbers[i];
      gain_[i] *= factor;
      shift_[i] = shift_[i] * factor + (node.type == "Add" ? numbers[i] : node.type == "Sub" ? -numbers[i] : 0);
    }
    if (is_term) terms_.push_back(operand);
    return true;
  }

  bool absorb_batch_norm(const Operation& node) {
    std::array<Numbers, 4> all;
    for (size_t i = 0; i < all.size(); ++i) all[i] = per_channel(node.inputs[i + 1], 2);
    bool has_other_use = false;
    for (int i = 1; i < node.output_count(); ++i) has_other_use |= !survey_.readers(node.output(i)).empty();
    if (has_other_use || std::ranges::any_of(all, &Numbers::empty)) return false;
    const auto& [scale, offset, mean, variance] = all;
    for (size_t i = 0; i < gain_.size(); ++i) {
      const double factor = scale[i] / std::sqrt(variance[i] + number_of(node, "epsilon"));
      gain_[i] *= factor;
      shift_[i] = (shift_[i] - mean[i]) * factor + offset[i];
    }
    terms_.push_back(node.inputs[2]);
    return true;
  }

  /// Whether a value can go into this weight, which then keeps its name.
  bool can_take(Output tensor, const Tensor& value) const {
    const VariablePtr& variable = tensor.operation->variable;
    return variable && !variable->is_constant && variable->type() == value.type() &&
           survey_.readers(tensor).size() == 1;
  }

  std::string stored(Editor& editor, const Tensor& value, const Outputs& homes, const std::string& new_name) const {
    const auto home = std::ranges::find_if(homes, [&](Output tensor) { return can_take(tensor, value); });
    if (home == homes.end()) return editor.add_weight(new_name, DType::kFloat32, value, onnx::Mark::kAddedWeight);
    home->operation->variable->write(value);
    onnx::Provenance& provenance = editor.stored(home->name()).provenance;
    provenance.layout = onnx::PathLayout::kFolded;
    if (provenance.paths.empty()) provenance.paths = {home->name()};
    return home->name();
  }

  std::string scaled_weights(Editor& editor) const {
    const Output old = layer_.weights.tensor();
    const Tensor value = survey_.value_of(old).clone();
    const int64_t stride = row_major_strides(value.shape())[weight_axis_];
    const std::span<float> elements = floats_of(value);
    for (size_t i = 0; i < elements.size(); ++i)
      elements[i] = static_cast<float>(elements[i] * gain_[i / stride % gain_.size()]);
    return stored(editor, value, {old}, old.name() + ".folded");
  }

  std::string bias(Editor& editor) const {
    const Tensor value =
        converted(Tensor::borrow({DType::kFloat64, {std::ssize(shift_)}}, shift_.data()), DType::kFloat32);
    const Tensor first = survey_.value_of(terms_[0]);
    if (terms_.size() == 1 && first.type() == value.type() && std::ranges::equal(floats_of(first), floats_of(value)))
      return terms_[0].name();
    return stored(editor, value, terms_, layer_.weights.tensor().name() + ".bias");
  }

  const Survey& survey_;
  const Layer& layer_;
  int64_t weight_axis_, rank_;
  Numbers gain_, shift_;
  Outputs terms_;  // the constants that went into the shift
  Operations folded_;
};

}  // namespace

std::shared_ptr<Model> with_folded_layers(const Model& model, const ByTensor<TensorType>& types) {
  const Survey survey(model);
  Editor editor(model);
  for (const Operation* node : survey.nodes()) {
    const std::optional<Layer> layer = survey.layer_at(*node);
    if (!layer || !layer->axis || !types.contains(node->output())) continue;
    const Shape& result = types.at(node->output()).shape;
    if (node->type == "MatMul" && result.size() != 2) continue;
    Folding folding(survey, *layer, *layer->axis, result);
    if (folding.gather()) folding.apply(editor);
  }
  editor.drop_what_is_no_longer_needed();
  return std::move(editor).finish();
}

}  // namespace ongrad::quant
