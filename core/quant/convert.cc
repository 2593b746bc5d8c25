#include <algorithm>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

#include "base/error.h"
#include "edits/branches.h"
#include "onnx/stored_levels.h"
#include "primitives/checks.h"
#include "quant/blocks.h"
#include "quant/quant.h"
#include "quant/quantizers.h"

namespace ongrad::quant {
namespace {

class Conversion {
 public:
  explicit Conversion(const Model& model) : survey_(model), quantizers_(quantizers_in(survey_)), editor_(model) {}

  std::shared_ptr<Model> run() && {
    require_prepared(survey_);
    drop_quantizers_and_floats();
    for (const Operation* node : survey_.nodes()) {
      try {
        convert(*node);
      } catch (const Error& error) {
        throw error.within(node->description());
      }
    }
    std::erase_if(editor_.graph().nodes, [](const onnx::NodeDraft& node) { return node.type == kFakeQuantize; });
    dequantize_inside_branches();
    editor_.drop_unused_opsets();
    return std::move(editor_).finish();
  }

 private:
  /// That frees the names of the weights for their integers.
  void drop_quantizers_and_floats() {
    for (const Operation* node : survey_.nodes()) {
      if (is_fake_quantize(*node))
        editor_.node_that_made(node->output().name()).inputs.resize(survey_.is_constant(node->inputs[0]) ? 0 : 1);
    }
    editor_.drop_what_is_no_longer_needed();
  }

  /// ONNX Runtime makes an integer layer only from nodes of one graph. Without this it would find the weights'
  /// DequantizeLinear alone, and fail to load the file.
  void dequantize_inside_branches() {
    std::vector<onnx::NodeDraft>& nodes = editor_.graph().nodes;
    std::unordered_map<std::string, onnx::NodeDraft> dequantizers;
    for (const onnx::NodeDraft& node : nodes) {
      if (node.type == "DequantizeLinear") dequantizers[node.outputs[0]] = node;
    }
    const size_t count = nodes.size();
    for (size_t i = 0; i < count; ++i) {
      const bool is_layer = nodes[i].inputs.size() > 1 && dequantizers.contains(nodes[i].inputs[1]);
      if (!is_layer || !is_from_branch(nodes[i]) || !dequantizers.contains(nodes[i].inputs[0])) continue;
      onnx::NodeDraft own = dequantizers.at(nodes[i].inputs[0]);
      nodes[i].inputs[0] = own.outputs[0] = editor_.free_name(own.outputs[0]);
      editor_.add_node(std::move(own));
    }
    std::unordered_set<std::string> read;
    for (const onnx::PortDraft& output : editor_.graph().outputs) read.insert(output.name);
    for (const onnx::NodeDraft& node : nodes) {
      for (const std::string& name : onnx::names_read_by(node)) read.insert(name);
    }
    std::erase_if(nodes, [&](const onnx::NodeDraft& node) {
      return node.type == "DequantizeLinear" && !read.contains(node.outputs[0]);
    });
  }

  bool is_rounded_data(Output tensor) const { return survey_.is_data(tensor) && quantizers_.contains(tensor); }

  void convert(const Operation& node) {
    if (is_fake_quantize(node))
      return survey_.is_constant(node.inputs[0]) ? convert_weights(node) : convert_activation(node);
    if (node.inputs.empty() || !is_rounded_data(node.inputs[0])) return;
    const bool has_float_weights =
        is_product(node) && survey_.is_constant(node.inputs[1]) && !quantizers_.contains(node.inputs[1]);
    if (has_float_weights || node.type == "Softmax" || is_unusual_average(node))
      rewire(editor_, {&node, 0}, in_float(node.inputs[0]));
    // Rounding again changes nothing, but tells a runtime that this node can work on the integers.
    for (const Output output : node.type == "Identity" ? Outputs() : outputs_on_same_grid(node))
      add_pair(rename_output(editor_, output, "/float"), parameters_[quantizers_.at(output)], output.name());
  }

  /// ONNX Runtime's integer kernel refuses dilations, and divides an overhanging window by the wrong count.
  static bool is_unusual_average(const Operation& node) {
    return node.type == "AveragePool" &&
           (find_attribute(node.attributes, "dilations") != nullptr ||
            (integer_of(node, "ceil_mode") != 0 && integer_of(node, "count_include_pad") != 0));
  }

  /// Directly after a DequantizeLinear, ONNX Runtime would quantize float weights, merge two roundings into one, or
  /// approximate a Softmax. The maximum of one tensor is a copy that it does not look through.
  std::string in_float(Output tensor) { return editor_.add("Max", {tensor.name()}); }

  std::string add_stored(const std::string& wanted, const Tensor& value) {
    return editor_.add_weight(wanted, value.dtype(), value, onnx::Mark::kNone);
  }

  static DType dtype_of(const Operation& node) {
    const auto dtype = static_cast<DType>(integer_of(node, "stored_as"));
    require(onnx::can_hold_levels(dtype), "it cannot be stored as ", dtype);
    return dtype;
  }

  /// The scale and the zero point. Each is a scalar, or else both are lists.
  std::pair<Tensor, Tensor> parameters_of(const Operation& node) const {
    const Output given = input_of(node, 2);
    require(survey_.is_constant(node.inputs[1]) && (!given || survey_.is_constant(given)), "its range is not constant");
    const Tensor scale = survey_.value_of(node.inputs[1]);
    const Tensor zero = given ? survey_.value_of(given) : Tensor::of_ints({0});
    if (scale.dtype() != DType::kFloat32 || !is_finite(scale)) fail(ErrorCode::kNotFinite, "its range is not finite");
    const TensorType type{DType::kFloat32, scale.count() == 1 ? Shape() : scale.shape()};
    const Tensor zeros = zero.count() == 1 ? Tensor::filled(type, zero.number_at(0)) : zero;
    return {Tensor::copy_of(type, scale.data()), converted(zeros, dtype_of(node))};
  }

  void convert_weights(const Operation& node) {
    const auto [scale, zero_point] = parameters_of(node);
    survey_.value_of(node.output());  // It refuses operands that do not fit.
    const Tensor real = survey_.value_of(node.inputs[0]);
    if (!is_finite(real)) fail(ErrorCode::kNotFinite, in_quotes(node.inputs[0].name()), " is not finite");
    QuantizationGrid grid{integer_of(node, "lowest"), integer_of(node, "highest")};
    std::vector<onnx::AttributeDraft> attributes;
    if (scale.count() > 1) {
      grid.axis = normalize_axis(integer_of(node, "axis"), std::ssize(real.shape()));
      attributes.push_back({"axis", *grid.axis});
    }
    const Tensor levels = converted(onnx::rounded_to_levels(real, scale, zero_point, grid), dtype_of(node));
    const auto store_for = [&](const std::string& result) {
      const std::string name = add_stored(node.inputs[0].name(), levels.clone());
      Strings inputs{name, add_stored(name + ".scale", scale.clone())};
      if (levels.dtype() != DType::kInt32) inputs.push_back(add_stored(name + ".zero_point", zero_point.clone()));
      editor_.add_node({"DequantizeLinear", inputs, {result}, attributes});
      return result;
    };
    store_for(node.output().name());
    // Full bytes need ONNX Runtime's precise mode on some processors, and that refuses a file in which two layers share
    // them.
    const bool needs_copies = levels.dtype() == DType::kInt8 && grid.highest > 64;
    for (const Edge reader : survey_.readers(node.output()) | std::views::drop(1)) {
      if (needs_copies && reader && is_product(*reader.node) && std::ranges::count(survey_.nodes(), reader.node) > 0)
        rewire(editor_, reader, store_for(editor_.free_name(node.output().name())));
    }
  }

  /// `bounds` are for fewer levels than the integers have.
  void add_pair(const std::string& x, const Strings& parameters, const std::string& result,
                const Strings& bounds = {}) {
    std::string levels = editor_.free_name(result + "/levels");
    editor_.add_node({"QuantizeLinear", {x, parameters[0], parameters[1]}, {levels}});
    if (!bounds.empty()) levels = editor_.add("Clip", {levels, bounds[0], bounds[1]});
    editor_.add_node({"DequantizeLinear", {levels, parameters[0], parameters[1]}, {result}});
  }

  void convert_activation(const Operation& node) {
    const auto [scale, zero_point] = parameters_of(node);
    require(scale.count() == 1, "an activation has ", scale.count(), " scales; expected one");
    const std::string& result = node.output().name();
    const Strings& parameters =
        parameters_[&node] = {add_stored(result + ".scale", scale), add_stored(result + ".zero_point", zero_point)};
    const QuantizationGrid grid{integer_of(node, "lowest"), integer_of(node, "highest")};
    Strings bounds;
    for (const int64_t level : grid != onnx::all_levels_of(dtype_of(node)) ? Ints{grid.lowest, grid.highest} : Ints())
      bounds.push_back(editor_.add_constant("level", dtype_of(node), static_cast<double>(level)));
    const Output x = node.inputs[0];
    if (is_rounded_data(x)) return add_pair(in_float(x), parameters, result, bounds);
    // Rounding before a MaxPool too gives the same, and lets the layer before it end in integers.
    if (is_plain_max_pool(*x.operation) && survey_.only_reader(x)) {
      const std::string& pooled = x.operation->inputs[0].name();
      const std::string rounded = editor_.free_name(pooled + "/quantized");
      add_pair(pooled, parameters, rounded);
      rewire(editor_, {x.operation, 0}, rounded);
    }
    add_pair(x.name(), parameters, result, bounds);
  }

  Survey survey_;
  ByTensor<const Operation*> quantizers_;
  Editor editor_;
  std::map<const Operation*, Strings> parameters_;  // the names of each activation's scale and zero point
};

}  // namespace

std::shared_ptr<Model> convert(const Model& prepared) {
  const std::shared_ptr<Model> copy = with_flat_branches(prepared.copy(), Flatten::kThoseWithLayers);
  return with_nested_branches(has_rounded_blocks(*copy) ? with_packed_blocks(*copy) : Conversion(*copy).run());
}

}  // namespace ongrad::quant
