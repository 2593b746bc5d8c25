#include "model/endings.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/random.h"
#include "graph/schema.h"
#include "model/editor.h"
#include "model/lora.h"
#include "model/probe.h"
#include "onnx/ports.h"

namespace ongrad {
namespace {

constexpr int64_t kMostClasses = int64_t{1} << 24;

/// As the file declares it for an output, if that has the rank and the width.
DeclaredType float_type_of(const Model& model, Output tensor) {
  const std::vector<onnx::PortDraft>& ports = model.document().draft.graph.outputs;
  const auto port = std::ranges::find(ports, tensor.name(), &onnx::PortDraft::name);
  DeclaredType type = port != ports.end() ? onnx::type_of(*port) : DeclaredType();
  try {
    if (!type.shape || type.shape->empty() || type.shape->back() == kUnknownDim) type = probed_type(model, tensor);
  } catch (const Error& error) {
    throw error.within("cannot find the shape of " + in_quotes(tensor.name()));
  }
  require(is_float(type.dtype) && type.shape, in_quotes(tensor.name()), " is ", type, "; expected floats");
  return type;
}

struct LastLayer {
  const Operation* layer = nullptr;
  std::string activation = {};  // the final one, if any
};

/// Whether it is a constant, or a weight that is at most transposed or cast.
bool is_stored(Output tensor) {
  tensor = origin_of(tensor);
  while (tensor && tensor.operation->is_one_of({"Transpose", "Cast"}) && !tensor.operation->inputs.empty())
    tensor = origin_of(tensor.operation->inputs[0]);
  return variable_behind(tensor) != nullptr;
}

/// None unless only a bias, a final activation and rearrangements lie between it and the output.
LastLayer layer_that_makes(Output tensor) {
  LastLayer found;
  while ((tensor = origin_of(tensor)) && !tensor.operation->inputs.empty()) {
    const Operation& node = *tensor.operation;
    const Outputs& inputs = node.inputs;
    const bool has_weight = inputs.size() > 1 && is_stored(inputs[1]);
    if (node.is_one_of({"LinearClassifier", "LinearRegressor"})) {
      const auto* transform = find_attribute<std::string>(node.attributes, "post_transform");
      return {&node, transform != nullptr && *transform != "NONE" ? "Softmax" : ""};
    }
    if (node.is_one_of({"Gemm", "MatMul", "Conv"}) && has_weight) return {&node, found.activation};
    const bool is_activation = node.is_one_of({"Softmax", "LogSoftmax", "Sigmoid"});
    if (is_activation && found.activation.empty()) found.activation = node.type;
    if (node.type == "Add" && inputs.size() == 2 && (has_weight || is_stored(inputs[0]))) {
      tensor = inputs[has_weight ? 0 : 1];
    } else if (node.type == "Concat" && inputs.size() == 2 && inputs[0] && inputs[0].operation->type == "Sub") {
      found.activation = "Softmax";  // scikit-learn's 1 - p beside p
      tensor = inputs[1];
    } else if (is_activation || (inputs[0] && inputs[0].name().ends_with(kUnadapted)) ||
               node.is_one_of({"Cast", "Flatten", "Normalizer", "Reshape", "Squeeze", "ZipMap"})) {
      tensor = inputs[0];
    } else {
      break;
    }
  }
  return {};
}

/// A softmax of one score would be constant, and a sigmoid for two classes is no sigmoid for several.
std::string activation_for(const LastLayer& last, int64_t old_width, int64_t classes) {
  if (last.activation.empty()) return "";
  if (classes == 1) return "Sigmoid";
  return last.activation == "Sigmoid" && old_width == 1 ? "Softmax" : last.activation;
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

  std::string pointwise(const std::string& features, const Shape& shape) {
    Shape kernel(shape.size(), 1);
    std::tie(kernel[0], kernel[1]) = std::pair(classes_, shape[1]);
    const auto [weight, bias] = parameters(kernel);
    return editor_.add("Conv", {features, weight, bias});
  }

 private:
  std::pair<std::string, std::string> parameters(const Shape& shape) {
    require(shape[1] > 0, "the number of features is not fixed");
    const auto add = [&](const std::string& name, const Shape& own, uint64_t stream) {
      const Tensor value = initial_weights(dtype_, own, shape[1], random_key(seed_, stream));
      return editor_.add_weight(name, dtype_, value, onnx::Mark::kAddedWeight);
    };
    std::string weight = add("head.weight", shape, 0);
    return {std::move(weight), add("head.bias", {classes_}, 1)};
  }

  Editor& editor_;
  DType dtype_;
  int64_t classes_;
  uint64_t seed_;
};

}  // namespace

std::shared_ptr<Model> with_outputs(const Model& model, const Strings& names) {
  require(!names.empty(), "a model needs at least one output");
  const std::shared_ptr<Model> copy = model.copy();
  Strings distinct;
  for (const Output tensor : copy->tensors_named(names)) distinct.push_back(tensor.name());
  Editor editor(*copy);
  return std::move(editor).finish_with_outputs(distinct);
}

std::shared_ptr<Model> with_head(const Model& model, int64_t classes, const std::optional<std::string>& after,
                                 uint64_t seed) {
  require(classes >= 1 && classes <= kMostClasses, "classes is ", classes, "; expected 1 to ", kMostClasses);
  const std::shared_ptr<Model> copy = model.copy();
  const Output end = copy->tensor_or_first_float_output(after);
  const LastLayer last = after ? LastLayer() : layer_that_makes(end);
  const Output features = last.layer != nullptr ? last.layer->inputs[0] : end;
  const DeclaredType type = float_type_of(*copy, features);
  const Shape shape = type.shape.value_or(Shape());
  const Shape old_shape = float_type_of(*copy, end).shape.value_or(Shape());
  require(!shape.empty(), in_quotes(features.name()), " is a scalar; expected features");

  Editor editor(*copy);
  editor.keep_only_what_makes({features.name()});
  HeadBuilder head(editor, type.dtype, classes, seed);
  const bool was_convolution = last.layer != nullptr && last.layer->type == "Conv";
  const bool has_channels =
      was_convolution || (last.layer == nullptr && (shape.size() > 3 || (shape.size() == 3 && shape[2] == 1)));
  const bool is_per_pixel = was_convolution && old_shape.size() > 2;
  std::string scores;
  if (is_per_pixel) {
    scores = head.pointwise(features.name(), shape);
  } else if (has_channels) {
    scores = head.dense(editor.add("Flatten", {editor.add("GlobalAveragePool", {features.name()})}), 2, shape[1]);
  } else {
    scores = head.dense(features.name(), std::ssize(shape), shape.back());
  }
  const int64_t old_width = old_shape.size() < 2 ? 1 : old_shape[is_per_pixel ? 1 : old_shape.size() - 1];
  const std::string activation = activation_for(last, old_width, classes);
  if (activation == "Sigmoid") {
    scores = editor.add(activation, {scores});
  } else if (!activation.empty() &&
             (!is_per_pixel || editor.opset() >= 13)) {  // An older one cannot take axis 1 alone.
    scores = editor.add(activation, {scores}, {{"axis", is_per_pixel || has_channels ? 1 : std::ssize(shape) - 1}});
  }
  const std::string output = editor.name_last_result(last.layer != nullptr ? end.name() : "logits");
  return std::move(editor).finish_with_outputs({output}, type.dtype);
}

std::shared_ptr<Model> with_mean_pooling(const Model& model, const std::string& mask,
                                         const std::optional<std::string>& after, bool normalizes) {
  const std::shared_ptr<Model> copy = model.copy();
  const Output steps = copy->tensor_or_first_float_output(after);
  const DeclaredType type = float_type_of(*copy, steps);
  require(type.shape.value_or(Shape()).size() == 3, in_quotes(steps.name()), " is ", type,
          "; expected [batch, steps, features]");
  Editor editor(*copy);
  const auto sum = [&](const std::string& x, int64_t axis, int64_t keeps) {
    return editor.add_with_axes("ReduceSum", x, {axis}, {{"keepdims", keeps}});
  };
  const auto at_least = [&](const std::string& x, double least) {
    return editor.add("Max", {x, editor.add_constant("least", type.dtype, least)});
  };
  std::string mean;
  if (mask.empty()) {
    mean = editor.add_with_axes("ReduceMean", steps.name(), {1}, {{"keepdims", int64_t{0}}});
  } else {
    const Output flags = copy->tensors_named({mask}).front();
    const bool is_input = flags.operation->kind == Operation::Kind::kInput;
    if (is_input && flags.type().shape.value_or(Shape(2)).size() != 2)
      fail(ErrorCode::kInvalidArgument, "the mask ", in_quotes(mask), " is ", flags.type(),
           "; expected [batch, steps]");
    const std::string weights =
        editor.add_with_axes("Unsqueeze", editor.add("Cast", {mask}, {{"to", static_cast<int64_t>(type.dtype)}}), {2});
    const std::string total = sum(editor.add("Mul", {steps.name(), weights}), 1, 0);
    mean = editor.add("Div", {total, at_least(sum(weights, 1, 0), 1)});
  }
  if (normalizes) {
    const std::string length = editor.add_with_axes("ReduceL2", mean, {1}, {});
    editor.add("Div", {mean, at_least(length, is_half(type.dtype) ? 1e-4 : 1e-12)});
  }
  const std::string output = editor.name_last_result("embedding");
  return std::move(editor).finish_with_outputs({output}, type.dtype);
}

}  // namespace ongrad
