#include "edits/output_edits.h"

#include <algorithm>

#include "base/error.h"
#include "edits/editor.h"
#include "edits/opset_upgrade.h"
#include "model/named_classes.h"
#include "model/probe.h"
#include "onnx/ports.h"
#include "primitives/checks.h"

namespace ongrad {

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

std::shared_ptr<Model> with_classes(std::shared_ptr<Model> model, const Tensor& classes) {
  if (!classes) set_named_classes(*model, {});
  if (bool{model->classes()} == bool{classes}) return model;
  Editor editor(*model);
  const Tensor list = classes ? classes : Tensor::of_ints({});
  if (model->opset() < kOpsetWithIntegerConstants) {
    editor.add_weight("classes", list.dtype(), list, onnx::Mark::kClasses);
  } else {
    editor.add_node(onnx::constant_node(editor.free_name("classes"), list));
    set_mark(editor.graph().nodes.back().attributes[0].tensor, onnx::Mark::kClasses);
  }
  return std::move(editor).finish();
}

std::shared_ptr<Model> with_named_classes(const Model& model, const Tensor& labels) {
  require(labels.shape().size() == 1 && labels.count() > 1 &&
              (labels.dtype() == DType::kString || is_integer(labels.dtype())),
          "the classes are ", labels.type(), "; expected a list of at least two strings or integers");
  std::set<std::string> seen;
  for (int64_t i = 0; i < labels.count(); ++i)
    require(seen.insert(labels.text_at(i)).second, "the class ", labels.text_at(i), " is listed twice");
  std::shared_ptr<Model> copy = model.copy();
  set_named_classes(*copy, {});
  require(!copy->classes(), "the model's own nodes list its classes; to change them, give it a new head first");
  const Shape scores = float_type_of(*copy, copy->tensor_or_first_float_output({})).shape.value_or(Shape());
  const auto fits = [&](int64_t size) { return may_equal(size, labels.count()) || (size == 1 && labels.count() == 2); };
  require(scores.size() > 1 ? fits(scores[1]) || fits(scores.back()) : labels.count() == 2, "there are ",
          labels.count(), " classes, and the scores are ", shape_text(scores),
          "; give the model a head for that many first");
  set_named_classes(*copy, labels.dtype() == DType::kString ? labels : converted(labels, DType::kInt64));
  return copy;
}

std::shared_ptr<Model> with_outputs(const Model& model, const Strings& names) {
  require(!names.empty(), "a model needs at least one output");
  const std::shared_ptr<Model> copy = model.copy();
  Strings distinct;
  for (const Output tensor : copy->tensors_named(names)) distinct.push_back(tensor.name());
  return with_classes(Editor(*copy).finish_with_outputs(distinct), copy->classes());
}

std::shared_ptr<Model> with_mean_pooling(const Model& model, const std::string& mask,
                                         const std::optional<std::string>& after, bool normalizes) {
  const std::shared_ptr<Model> copy = at_opset(model, kOpsetWithBroadcastingMax);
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
  return std::move(editor).finish_with_outputs({output},
                                               {type.dtype, Shape{kUnknownDim, type.shape.value_or(Shape(1)).back()}});
}

}  // namespace ongrad
