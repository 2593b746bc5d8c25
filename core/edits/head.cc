#include "edits/head.h"

#include <algorithm>

#include "base/error.h"
#include "base/random.h"
#include "edits/detector_head.h"
#include "edits/editor.h"
#include "edits/lora.h"
#include "edits/opset_upgrade.h"
#include "edits/output_edits.h"
#include "graph/schema.h"
#include "model/probe.h"

namespace ongrad {
namespace {

constexpr int64_t kMostClasses = int64_t{1} << 24;

struct LastLayer {
  const Operation* layer = nullptr;
  Output scores = {};           // as the layer gives them
  std::string activation = {};  // the final one, if any
  Operations tail = {};         // between the two
  /// Whether the tail picks, scales or averages the scores, so that it must stay.
  bool selects = false;

  /// What the layer reads, before any dynamic quantization.
  Output features() const {
    const Output input = layer->inputs[0];
    return input && input.operation->type == "DynamicQuantizeLinear" ? input.operation->inputs[0] : input;
  }
};

bool rounds(const Operation& node) { return node.is_one_of({"QuantizeLinear", "DequantizeLinear", "FakeQuantize"}); }

/// Looks back from a tensor, through the first input of each node of these types.
Output before(Output tensor, std::initializer_list<std::string_view> types) {
  while ((tensor = origin_of(tensor)) && tensor.operation->is_one_of(types) && !tensor.operation->inputs.empty())
    tensor = tensor.operation->inputs[0];
  return tensor;
}

bool is_made_by(Output tensor, std::string_view type) {
  return tensor && tensor.operation->type == type && !tensor.operation->inputs.empty();
}

/// The scores, if the node ends a softmax that is spelled out as exp(x - max) / sum.
Output scores_of_spelled_softmax(const Operation& node) {
  if (node.type != "Div" || node.inputs.size() != 2 || !is_made_by(origin_of(node.inputs[0]), "Exp")) return {};
  const Output powers = origin_of(node.inputs[0]);
  const Output sum = before(node.inputs[1], {"Expand", "Reshape", "Unsqueeze"});
  if (!is_made_by(sum, "ReduceSum") || origin_of(sum.operation->inputs[0]) != powers) return {};
  const Output shifted = origin_of(powers.operation->inputs[0]);
  const bool is_shifted = is_made_by(shifted, "Sub") && !variable_behind(shifted.operation->inputs.back());
  return is_shifted ? shifted.operation->inputs[0] : shifted;
}

/// The product of a dynamically quantized layer, if the node ends one.
const Operation* dynamic_product_in(const Operation& node) {
  if (node.type == "DynamicQuantizeMatMul") return &node;
  const Output product = node.type == "Mul" ? before(node.inputs[0], {"Cast"}) : node.output();
  const bool is_product = is_made_by(product, node.type == "Mul" ? "MatMulInteger" : "MatMulIntegerToFloat");
  return is_product && is_made_by(product.operation->inputs[0], "DynamicQuantizeLinear") ? product.operation : nullptr;
}

/// Whether it is a constant, or a weight that is at most rearranged or cast.
bool is_stored(Output tensor) {
  return variable_behind(before(
             tensor, {"Transpose", "Cast", "Reshape", "Unsqueeze", "DequantizeLinear", "FakeQuantize"})) != nullptr;
}

bool has_filters(const Operation* layer) { return layer != nullptr && layer->is_one_of({"Conv", "ConvTranspose"}); }

bool only_rearranges(const Operation& node) {
  return node.is_one_of({"Cast", "Flatten", "Normalizer", "Reshape", "Resize", "Squeeze", "Transpose", "Upsample"}) ||
         (node.inputs[0] && node.inputs[0].name().ends_with(kUnadapted));
}

/// Whether it works on the scores of each class alike, as picking the last step's or dividing by a temperature does.
bool selects_scores(const Operation& node) {
  const VariablePtr operand = node.inputs.size() == 2 ? variable_behind(node.inputs[1]) : nullptr;
  return node.is_one_of({"Gather", "GatherND", "Slice", "ReduceMax", "ReduceMean", "ReduceSum", "Unsqueeze"}) ||
         (node.is_one_of({"Mul", "Div"}) && operand && operand->count() == 1);
}

/// No layer, unless only a bias, a final activation, rearrangements and selections lie between it and the output.
LastLayer layer_that_makes(Output tensor) {
  LastLayer found;
  while ((tensor = origin_of(tensor)) && !tensor.operation->inputs.empty()) {
    const Operation& node = *tensor.operation;
    const Outputs& inputs = node.inputs;
    const bool has_weight = inputs.size() > 1 && is_stored(inputs[1]);
    if (node.is_one_of({"Gemm", "MatMul", "Conv", "ConvTranspose"}) && has_weight) found.layer = &node;
    if (const Operation* product = dynamic_product_in(node); product != nullptr && is_stored(product->inputs.at(1)))
      found.layer = product;
    if (found.layer != nullptr) {
      found.scores = tensor;
      break;
    }
    const bool is_activation = node.is_one_of({"Softmax", "LogSoftmax", "Sigmoid"});
    if (is_activation && found.activation.empty()) found.activation = node.type;
    // Without an activation after them, these end an extractor of features.
    const bool pools_scores = !found.activation.empty() && node.is_one_of({"GlobalAveragePool", "AveragePool", "Relu"});
    found.tail.push_back(&node);
    if (node.type == "Add" && inputs.size() == 2 && (has_weight || is_stored(inputs[0]))) {
      tensor = inputs[has_weight ? 0 : 1];
    } else if (node.type == "Concat" && inputs.size() == 2 && inputs[0] && inputs[0].operation->type == "Sub") {
      found.activation = "Softmax";  // scikit-learn's 1 - p beside p
      tensor = inputs[1];
    } else if (const Output scores = scores_of_spelled_softmax(node)) {
      found.activation = "Softmax";
      tensor = scores;
    } else if (is_activation || pools_scores || only_rearranges(node) || rounds(node)) {
      tensor = inputs[0];
    } else if (selects_scores(node)) {
      found.selects = true;
      tensor = inputs[0];
    } else {
      break;
    }
  }
  // The mean of a convolution's maps is a list of features.
  const auto averages = [](const Operation* node) { return node->type.starts_with("Reduce"); };
  if (has_filters(found.layer) && found.activation.empty() && std::ranges::any_of(found.tail, averages)) return {};
  return found;
}

/// Whether it joins the scores of several layers, as a detector's output does. A head on that would mix them.
bool joins_scores(const LastLayer& last) {
  constexpr size_t kMostFollowed = 64;
  if (last.tail.empty() || last.tail.back()->type != "Concat") return false;
  Outputs parts = last.tail.back()->inputs;
  for (size_t i = 0; i < std::min(parts.size(), kMostFollowed); ++i) {
    const LastLayer part = layer_that_makes(parts[i]);
    if (part.layer != nullptr || !part.activation.empty()) return true;
    if (!part.tail.empty() && part.tail.back()->is_one_of({"Concat", "Split"}))
      std::ranges::copy(part.tail.back()->inputs, std::back_inserter(parts));
  }
  return false;
}

/// The model's outputs, less those that follow from the scores of the layer that goes.
Strings outputs_beside(const Model& model, const LastLayer& last, Output end) {
  Strings names;
  for (const Output output : last.layer != nullptr ? model.outputs() : Outputs()) {
    if (output == end || !model.graph().upstream_of({output})[last.layer->id]) names.push_back(output.name());
  }
  if (std::ranges::count(names, end.name()) == 0) names.insert(names.begin(), end.name());
  return names;
}

/// A linear model of `ai.onnx.ml` counts only if all else that leads to the output merely shapes its scores. In an
/// ensemble, the head would otherwise replace the other members too.
LastLayer layer_to_replace(const Model& model, Output end) {
  LastLayer found = layer_that_makes(end);
  if (found.layer != nullptr) return found;
  const std::vector<bool> is_upstream = model.graph().upstream_of({end});
  const Operations& nodes = model.document().operations;
  const auto last = std::ranges::find_if(nodes.rbegin(), nodes.rend(), [&](const Operation* node) {
    return is_upstream[node->id] && !node->inputs.empty() &&
           (node->is_one_of({"LinearClassifier", "LinearRegressor"}) || node->type.starts_with("TreeEnsemble") ||
            node->type.starts_with("SVM"));
  });
  if (last == nodes.rend() || !(*last)->type.starts_with("Linear")) return found;
  Outputs scores;
  for (int i = 0; i < (*last)->output_count(); ++i) scores.push_back((*last)->output(i));
  const std::vector<bool> is_beside = model.graph().upstream_of({end}, {}, scores);
  if (std::ranges::any_of(model.inputs(), [&](Output input) { return is_beside[input.operation->id]; })) return found;
  const auto* transform = find_attribute<std::string>((*last)->attributes, "post_transform");
  return {*last, scores.back(), transform != nullptr && *transform != "NONE" ? "Softmax" : ""};
}

/// Whether the walk back from the output stopped at a layer or an activation that works on integers.
bool ends_in_integers(const LastLayer& last) {
  return last.layer == nullptr && !last.tail.empty() &&
         last.tail.back()->is_one_of({"QGemm", "QLinearMatMul", "QLinearSoftmax", "QLinearSigmoid"});
}

/// Whether the nodes behind a matrix give its scores another layout, such as time first.
bool changes_layout(const Model& model, const LastLayer& last, Output end) {
  if (last.layer->type.starts_with("Linear")) return false;
  if (std::ranges::count(last.tail, "Transpose", &Operation::type) > 0) return true;
  if (std::ranges::none_of(last.tail, [](const Operation* node) { return node->is_one_of({"Reshape", "Squeeze"}); }))
    return false;
  const Shape scores = float_type_of(model, last.scores).shape.value_or(Shape());
  const Shape result = float_type_of(model, end).shape.value_or(Shape());
  return scores.size() != result.size() && std::min(scores.size(), result.size()) > 1 && scores.back() == result.back();
}

/// For feature maps: by the nearest node before them that has a layout. Nothing if there is none.
std::optional<bool> has_channels_last(Output tensor) {
  while ((tensor = origin_of(tensor)) && !tensor.operation->inputs.empty()) {
    const Operation& node = *tensor.operation;
    const auto* order = find_attribute<Ints>(node.attributes, "perm");
    if (order != nullptr && !order->empty()) return order->back() == 1 ? std::optional(true) : std::nullopt;
    if (node.type.starts_with("Conv") || node.type.ends_with("Pool")) return false;
    if (node.type == "LayerNormalization" || (node.type == "MatMul" && is_stored(node.inputs.back()))) return true;
    tensor = node.inputs[node.inputs.size() == 2 && is_stored(node.inputs[0]) ? 1 : 0];
  }
  return std::nullopt;
}

/// A softmax of one score would be constant, and a sigmoid for two classes is no sigmoid for several.
std::string activation_for(const LastLayer& last, int64_t old_width, int64_t classes) {
  if (last.activation.empty()) return "";
  if (classes == 1) return "Sigmoid";
  return last.activation == "Sigmoid" && old_width == 1 ? "Softmax" : last.activation;
}

/// Where the file leaves the last axis of the features free, the matrix that reads them fixes it.
int64_t feature_count(const Model& model, const LastLayer& last, const Shape& features) {
  if (features.back() != kUnknownDim || last.layer == nullptr || last.layer->inputs.size() < 2) return features.back();
  const Shape matrix = probed_type(model, last.layer->inputs[1]).shape.value_or(Shape());
  const auto* transposes = find_attribute<int64_t>(last.layer->attributes, "transB");
  return matrix.size() == 2 ? matrix[transposes != nullptr && *transposes != 0 ? 1 : 0] : kUnknownDim;
}

class HeadBuilder {
 public:
  HeadBuilder(Editor& editor, DType dtype, int64_t classes, uint64_t seed)
      : editor_(editor), dtype_(dtype), classes_(classes), seed_(seed) {}

  std::string dense(const std::string& features, int64_t rank, int64_t width) {
    const auto [weight, bias] = parameters({classes_, width});
    if (rank == 2) return editor_.add("Gemm", {features, weight, bias}, {{"transB", int64_t{1}}});
    return editor_.add("Add", {editor_.add("MatMul", {features, editor_.add("Transpose", {weight})}), bias});
  }

  std::pair<std::string, std::string> parameters(const Shape& shape) {
    require(is_known(shape) && element_count(shape) > 0,
            "the number of features is not fixed; name another tensor as after");
    const auto add = [&](const std::string& name, const Shape& own, uint64_t stream) {
      const Tensor value = initial_weights(dtype_, own, element_count(shape) / classes_, random_key(seed_, stream));
      return editor_.add_weight(name, dtype_, value, onnx::Mark::kAddedWeight);
    };
    std::string weight = add("head.weight", shape, 0);
    return {std::move(weight), add("head.bias", {classes_}, 1)};
  }

 private:
  Editor& editor_;
  DType dtype_;
  int64_t classes_;
  uint64_t seed_;
};

void bypass(Editor& editor, const Operation& node) {
  const std::string& scores = node.inputs[node.type == "Add" && is_stored(node.inputs[0]) ? 1 : 0].name();
  editor.node_that_made(node.output().name()) = {"Identity", {scores}, node.output_names};
}

/// The range that the old scores were rounded to would not suit the new ones.
void drop_bias_and_rounding(Editor& editor, const LastLayer& last) {
  for (const Operation* node : last.tail) {
    if (node->type == "Add" || rounds(*node)) bypass(editor, *node);
  }
}

/// Gives a node its list of `rank` sizes with the number of classes at `axis`.
void set_class_count(Editor& editor, const Operation& node, size_t input, int64_t rank, int64_t axis, int64_t classes) {
  Ints chosen = axis_range(0, rank);
  chosen[axis] = rank;
  const std::string count = editor.add_constant("classes", Tensor::of_ints({classes}));
  const std::string all = editor.add("Concat", {node.inputs[input].name(), count}, {{"axis", int64_t{0}}});
  const std::string sizes = editor.add("Gather", {all, editor.add_constant("axes", Tensor::of_ints(chosen))});
  editor.node_that_made(node.output().name()).inputs[input] = sizes;
}

/// Whether it is a convolution with one score for each pixel or frame, whose channel axis the output lacks.
bool drops_channel_axis(const Model& model, const LastLayer& last, Output end) {
  const auto pools = [](const Operation* node) { return node->type.ends_with("Pool") || selects_scores(*node); };
  if (!has_filters(last.layer) || std::ranges::any_of(last.tail, pools)) return false;
  const Shape scores = float_type_of(model, last.scores).shape.value_or(Shape());
  return scores.size() > 2 && scores[1] == 1 && element_count(std::span(scores).subspan(2)) != 1 &&
         float_type_of(model, end).shape.value_or(scores).size() < scores.size();
}

/// Drops what `needed` does not need, and all that was declared of the old scores. The other outputs keep their types.
void forget_scores(Editor& editor, const Strings& needed, Output end) {
  std::vector<onnx::PortDraft> ports = editor.graph().outputs;
  std::erase_if(ports, [&](const onnx::PortDraft& port) { return port.name == end.name(); });
  editor.keep_only_what_makes(needed);
  editor.graph().outputs = std::move(ports);
  editor.draft().columns.erase(end.name());
}

std::shared_ptr<Model> with_working_tail(std::shared_ptr<Model> model, const std::string& output, int64_t classes) {
  try {
    const Shape shape = probed_type(*model, model->graph().find(output)).shape.value_or(Shape{classes});
    require(classes == 1 || std::ranges::count(shape, classes) > 0, "the output would have the shape ",
            shape_text(shape));
  } catch (const Error& error) {
    throw error.within(
        "the nodes after the last layer fix its number of classes, so name the tensor of features as after");
  }
  return model;
}

/// For scores at each pixel. The nodes after the convolution stay, but for its bias and the count of channels.
std::shared_ptr<Model> with_new_filters(const Model& model, const LastLayer& last, Output end, int64_t classes,
                                        uint64_t seed) {
  require(classes > 1 || !last.activation.ends_with("Softmax"), "a softmax of one class would be constant");
  const DeclaredType features = float_type_of(model, last.layer->inputs[0]);
  Shape filter = probed_type(model, last.layer->inputs[1]).shape.value_or(Shape());
  const auto rank = std::ssize(features.shape.value_or(Shape()));
  require(rank > 2 && std::ssize(filter) == rank, last.layer->description(), " has no valid filters");
  std::tie(filter[0], filter[1]) = std::pair(classes, features.shape.value_or(Shape())[1]);
  if (last.layer->type == "ConvTranspose") std::swap(filter[0], filter[1]);
  Editor editor(model);
  editor.graph().value_infos.clear();
  editor.node_that_made(last.layer->output().name()).inputs.resize(1);
  drop_bias_and_rounding(editor, last);
  const bool regains_channel_axis = classes > 1 && drops_channel_axis(model, last, end);
  for (const Operation* node : last.tail) {
    if (regains_channel_axis && node->is_one_of({"Flatten", "Reshape", "Squeeze"})) bypass(editor, *node);
    if (node->type == "Resize" && node->inputs.size() == 4 && node->inputs[3] &&
        find_attribute(node->attributes, "axes") == nullptr)
      set_class_count(editor, *node, 3, rank, 1, classes);
  }
  const Strings outputs = outputs_beside(model, last, end);
  forget_scores(editor, outputs, end);
  const auto [weight, bias] = HeadBuilder(editor, features.dtype, classes, seed).parameters(filter);
  onnx::NodeDraft& conv = editor.node_that_made(last.layer->output().name());
  conv.inputs.insert(conv.inputs.end(), {weight, bias});
  std::erase_if(conv.attributes, [](const onnx::AttributeDraft& attribute) { return attribute.name == "group"; });
  return with_working_tail(std::move(editor).finish_with_outputs(outputs, {features.dtype, std::nullopt}), end.name(),
                           classes);
}

/// For scores that later nodes rearrange or pick from, such as those of a decoder's last step. Those nodes stay, but
/// for the bias.
std::shared_ptr<Model> with_new_matrix(const Model& model, const LastLayer& last, Output end, int64_t classes,
                                       uint64_t seed) {
  require(classes > 1 || !last.activation.ends_with("Softmax"), "a softmax of one class would be constant");
  const Output features = last.features();
  const DeclaredType type = float_type_of(model, features);
  const Shape shape = type.shape.value_or(Shape());
  require(!shape.empty(), in_quotes(features.name()), " is a scalar; expected features");
  Editor editor(model);
  editor.graph().value_infos.clear();
  const std::string& scores = last.scores.name();
  editor.node_that_made(scores) = {"Identity", {features.name()}, {scores}};
  drop_bias_and_rounding(editor, last);
  const Shape old_scores = float_type_of(model, last.scores).shape.value_or(Shape{0});
  for (const Operation* node : last.tail) {
    const bool reshapes = node->type == "Reshape" && node->inputs.size() == 2;
    const Shape sizes = reshapes ? probed_type(model, node->output()).shape.value_or(Shape()) : Shape();
    if (!sizes.empty() && sizes.back() == old_scores.back() && sizes.back() > 1)
      set_class_count(editor, *node, 1, std::ssize(sizes), std::ssize(sizes) - 1, classes);
  }
  const Strings outputs = outputs_beside(model, last, end);
  forget_scores(editor, outputs, end);
  const std::string head = HeadBuilder(editor, type.dtype, classes, seed)
                               .dense(features.name(), std::ssize(shape), feature_count(model, last, shape));
  editor.node_that_made(scores).inputs = {head};
  return with_working_tail(std::move(editor).finish_with_outputs(outputs, {type.dtype, std::nullopt}), end.name(),
                           classes);
}

std::shared_ptr<Model> with_dense_head(const Model& model, const LastLayer& last, Output end, int64_t classes,
                                       uint64_t seed) {
  const Output features = last.layer != nullptr ? last.features() : end;
  const DeclaredType type = float_type_of(model, features);
  const Shape shape = type.shape.value_or(Shape());
  const int64_t rank = std::ssize(shape);
  require(rank > 0, in_quotes(features.name()), " is a scalar; expected features");
  Editor editor(model);
  Strings outputs = outputs_beside(model, last, end);
  const size_t position = std::ranges::find(outputs, end.name()) - outputs.begin();
  outputs[position] = features.name();
  forget_scores(editor, outputs, end);
  HeadBuilder head(editor, type.dtype, classes, seed);
  const bool has_pixels = last.layer != nullptr
                              ? has_filters(last.layer)
                              : rank > 3 || (rank == 3 && (shape[2] == 1 || has_channels_last(features) == false));
  std::string scores;
  if (has_pixels) {
    const int64_t first = last.layer == nullptr && rank > 3 && has_channels_last(features) == true ? 1 : 2;
    const std::string mean = editor.add_with_axes("ReduceMean", features.name(), axis_range(first, first + rank - 2),
                                                  {{"keepdims", int64_t{0}}});
    scores = head.dense(mean, 2, first == 1 ? shape.back() : shape[1]);
  } else {
    scores = head.dense(features.name(), rank, feature_count(model, last, shape));
  }
  const Shape old_shape = float_type_of(model, end).shape.value_or(Shape());
  const std::string activation = activation_for(last, old_shape.size() < 2 ? 1 : old_shape.back(), classes);
  if (activation == "Sigmoid") {
    editor.add(activation, {scores});
  } else if (!activation.empty()) {
    editor.add(activation, {scores}, {{"axis", has_pixels ? 1 : rank - 1}});
  }
  outputs[position] = editor.name_last_result(last.layer != nullptr ? end.name() : "logits");
  Shape result(has_pixels ? 2 : rank, kUnknownDim);
  result.back() = classes;
  return std::move(editor).finish_with_outputs(outputs, {type.dtype, result});
}

}  // namespace

std::shared_ptr<Model> with_head(const Model& model, int64_t classes, const std::optional<std::string>& after,
                                 uint64_t seed) {
  require(classes >= 1 && classes <= kMostClasses, "classes is ", classes, "; expected 1 to ", kMostClasses);
  const std::shared_ptr<Model> copy = at_opset(model, kOpsetWithBroadcasting);
  const Output end = copy->tensor_or_first_float_output(after);
  const LastLayer last = after ? LastLayer() : layer_to_replace(*copy, end);
  require(!ends_in_integers(last),
          "the last layer works on integers; give the head to the float model or to one in "
          "the QDQ format, or name a float tensor of features as after");
  const bool has_several_layers =
      !after && last.layer == nullptr && (!last.activation.empty() || copy->classes() || joins_scores(last));
  const bool is_per_pixel = has_filters(last.layer) && (float_type_of(*copy, end).shape.value_or(Shape()).size() > 2 ||
                                                        drops_channel_axis(*copy, last, end));
  const bool keeps_tail =
      last.layer != nullptr && !has_filters(last.layer) && (last.selects || changes_layout(*copy, last, end));
  const auto edit = is_per_pixel ? with_new_filters : keeps_tail ? with_new_matrix : with_dense_head;
  std::shared_ptr<Model> result =
      has_several_layers ? with_detector_head(*copy, end.name(), classes, seed) : edit(*copy, last, end, classes, seed);
  require(!adapter_scale(*copy) || adapter_scale(*result), "the head would replace every layer that has an adapter");
  return with_classes(std::move(result), {});
}

}  // namespace ongrad
