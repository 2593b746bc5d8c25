#include "edits/detector_head.h"

#include <algorithm>
#include <tuple>

#include "base/error.h"
#include "base/random.h"
#include "edits/editor.h"
#include "edits/opset_upgrade.h"
#include "graph/tracer.h"
#include "model/probe.h"
#include "onnx/ports.h"
#include "primitives/checks.h"
#include "primitives/elementwise.h"
#include "primitives/narrowing.h"
#include "primitives/views.h"
#include "program/program.h"
#include "source/values.h"

namespace ongrad {
namespace {

constexpr int64_t kBoxAndObjectness = 5;

/// Each of its anchors has a run of filters, which ends with the classes.
struct ClassLayer {
  const Operation* conv;
  int64_t per_anchor;
  int64_t kept;  // the filters before the classes
};

/// What lies between the output and the node at hand.
struct Route {
  Shape reshaped = {};  // by the Reshape nearest to it
  bool has_channels_last = false, is_cut = false, has_boxes_beside = false;
  int length = 0;
};

const Operation& maker_of(Output tensor) { return *origin_of(tensor).operation; }

class DetectorEdit {
 public:
  DetectorEdit(const Model& model, int64_t classes, uint64_t seed)
      : model_(model), editor_(model), classes_(classes), seed_(seed) {
    for (const auto& [name, sample] : trial_inputs(model))
      tracer_.feed(model.graph().find(name), program_.parameter(sample.type(), sample));
    tracer_.trace(model.outputs());
  }

  std::shared_ptr<Model> run(Output end) && {
    if (!find_layers(end, {.has_boxes_beside = has_output_of_boxes(end)})) return nullptr;
    for (const ClassLayer& layer : layers_) editor_.node_that_made(layer.conv->output().name()).inputs.resize(1);
    for (const Operation* node : model_.document().operations) follow(*node);
    editor_.drop_what_is_no_longer_needed();  // That frees the names of an earlier head.
    for (size_t i = 0; i < layers_.size(); ++i) add_filters(layers_[i], i);
    editor_.graph().value_infos.clear();
    std::erase_if(editor_.graph().outputs,
                  [&](const onnx::PortDraft& port) { return changed_.contains(model_.graph().find(port.name)); });
    return std::move(editor_).finish_with_outputs(model_.output_names());
  }

 private:
  Value old(Output tensor) const { return tracer_.value_of(tensor); }

  bool has_output_of_boxes(Output end) const {
    return std::ranges::any_of(model_.outputs(), [&](Output other) {
      return other != end && old(other).rank() == 3 && old(other).dim(2) == 4;
    });
  }

  bool add_layer(const Operation& conv, const Route& route) {
    const VariablePtr filters = variable_behind(conv.inputs[1]);
    const bool has_stored_bias = conv.inputs.size() < 3 || !conv.inputs[2] || variable_behind(conv.inputs[2]);
    if (!filters || !is_float(filters->dtype) || !has_stored_bias || filters->shape()[1] != old(conv.inputs[0]).dim(1))
      return false;
    const int64_t width = filters->shape()[0];
    const Shape& reshaped = route.reshaped;
    const int64_t per_anchor = reshaped.size() < 3       ? width
                               : route.has_channels_last ? reshaped.back()
                                                         : reshaped[reshaped[1] == width ? 1 : 2];
    // As in YOLOv5, where one layer makes the boxes too, and the nodes behind it cut them off to decode them.
    const int64_t kept = route.is_cut ? kBoxAndObjectness : 0;
    if (width % per_anchor != 0 || per_anchor <= kept || !route.has_boxes_beside ||
        (route.is_cut && per_anchor == width))
      return false;
    if (std::ranges::count(layers_, &conv, &ClassLayer::conv) == 0) layers_.push_back({&conv, per_anchor, kept});
    return true;
  }

  /// A Concat joins the scales if each part has been flattened. Otherwise it joins boxes and scores, and the class
  /// scores are the last part that is an activation, or else the last of all.
  bool find_in_parts(const Outputs& parts, Route route) {
    const auto is_flattened = [](Output part) {
      const Operation* node = &maker_of(part);
      while (node->is_one_of({"Transpose", "Sigmoid"})) node = &maker_of(node->inputs[0]);
      return node->is_one_of({"Reshape", "Flatten"});
    };
    if (std::ranges::all_of(parts, is_flattened))
      return std::ranges::all_of(parts, [&](Output part) { return find_layers(part, route); });
    const auto scores = std::ranges::find_if(
        parts.rbegin(), parts.rend(), [](Output part) { return maker_of(part).is_one_of({"Sigmoid", "Softmax"}); });
    route = {.has_boxes_beside = true, .length = route.length};
    return find_layers(scores != parts.rend() ? *scores : parts.back(), route);
  }

  bool find_layers(Output tensor, Route route) {
    constexpr int kLongestRoute = 32;
    constexpr int kMostVisits = 1024;
    const Operation& node = maker_of(tensor);
    if (++route.length > kLongestRoute || ++visits_ > kMostVisits || !node.domain.empty()) return false;
    if (node.type == "Conv") return add_layer(node, route);
    if (node.type == "Concat") return find_in_parts(node.inputs, route);
    if (node.type == "Reshape")
      std::tie(route.reshaped, route.has_channels_last) = std::pair(old(tensor).shape(), false);
    route.has_channels_last |= node.type == "Transpose";
    route.is_cut |= node.is_one_of({"Split", "Slice"});
    return node.is_one_of({"Cast", "Flatten", "Reshape", "Sigmoid", "Slice", "Softmax", "Split", "Transpose"}) &&
           find_layers(node.inputs[0], route);
  }

  int64_t new_width(const ClassLayer& layer) const {
    return old(layer.conv->output()).dim(1) / layer.per_anchor * (layer.kept + classes_);
  }

  /// Each class starts with the mean of the old classes' biases, which holds how rare objects are.
  void add_filters(const ClassLayer& layer, size_t index) {
    const Outputs& inputs = layer.conv->inputs;
    const Variable& earlier = *variable_behind(inputs[1]);
    const VariablePtr earlier_bias = inputs.size() > 2 ? variable_behind(inputs[2]) : nullptr;
    Shape shape = earlier.shape();
    const int64_t size = earlier.count() / shape[0];
    shape[0] = new_width(layer);
    const Tensor filters = initial_weights(earlier.dtype, shape, size, random_key(seed_, index));
    const Tensor bias = Tensor::filled({filters.dtype(), {shape[0]}}, 0);
    for (int64_t row = 0; row < shape[0]; ++row) {
      const int64_t first = row / (layer.kept + classes_) * layer.per_anchor;
      const int64_t place = row % (layer.kept + classes_);
      const Axes sources =
          place < layer.kept ? Axes{first + place} : axis_range(first + layer.kept, first + layer.per_anchor);
      double sum = 0;
      for (const int64_t source : earlier_bias ? sources : Axes()) sum += earlier_bias->read().number_at(source);
      source::set_float_at(bias, row, sum / static_cast<double>(sources.size()));
      for (int64_t i = 0; place < layer.kept && i < size; ++i)
        source::set_float_at(filters, row * size + i, earlier.read().number_at(sources[0] * size + i));
    }
    for (const auto& [suffix, value] : {std::pair(".weight", filters), {".bias", bias}}) {
      const std::string name =
          editor_.add_weight(text_of("head.", index, suffix), earlier.dtype, value, onnx::Mark::kAddedWeight);
      editor_.node_that_made(layer.conv->output().name()).inputs.push_back(name);
    }
  }

  /// Unless the list already follows the shape of the data.
  void grow_entry(const Operation& node, Values& inputs, size_t index, int64_t position, int64_t growth) {
    const Ints entries = concrete(inputs[index]).to_ints();
    if (entries != concrete(old(node.inputs[index])).to_ints() || entries[position] <= 0) return;
    Ints change(entries.size());
    change[position] = growth;
    const Tensor addend = converted(Tensor::of_ints(change), inputs[index].dtype());
    inputs[index] = inputs[index] + program_.constant(addend);
    const Ints grown = concrete(inputs[index]).to_ints();
    const std::string name =
        variable_behind(node.inputs[index])
            ? editor_.add_constant("sizes", converted(Tensor::of_ints(grown), addend.dtype()))
            : editor_.add("Add", {node.inputs[index].name(), editor_.add_constant("new_classes", addend)});
    editor_.node_that_made(node.output().name()).inputs[index] = name;
  }

  /// For a node whose data has grown or shrunk along an axis, at the end of which the classes lie.
  void resize(const Operation& node, Values& inputs, int64_t axis) {
    const Value data = old(node.inputs[0]);
    const int64_t size = data.dim(axis);
    const int64_t growth = inputs[0].dim(axis) - size;
    if (node.type == "Reshape") {
      const Value result = old(node.output());
      for (int64_t own = 1; own < result.rank(); ++own) {
        if (result.extent(0, own + 1) != data.extent(0, axis + 1) ||
            (result.dim(own) != size && result.dim(own) != layers_[0].per_anchor))
          continue;
        return grow_entry(node, inputs, 1, own, growth * result.dim(own) / size);
      }
    } else if (node.type == "Split" && inputs.size() > 1 && inputs[1] && old(node.output()).dim(axis) != size) {
      grow_entry(node, inputs, 1, node.output_count() - 1, growth);
    } else if (node.type == "Slice") {
      const Ints ends = concrete(inputs[2]).to_ints();
      const Ints axes =
          inputs.size() > 3 && inputs[3] ? concrete(inputs[3]).to_ints() : axis_range(0, std::ssize(ends));
      for (int64_t i = 0; i < std::ssize(ends); ++i) {
        if (normalize_axis(axes[i], data.rank()) == axis && ends[i] == size) grow_entry(node, inputs, 2, i, growth);
      }
    }
  }

  /// Traces the node again if the new layers reach it.
  void follow(const Operation& node) {
    if (const auto layer = std::ranges::find(layers_, &node, &ClassLayer::conv); layer != layers_.end()) {
      TensorType type = old(node.output()).type();
      type.shape[1] = new_width(*layer);
      changed_[node.output()] = narrowed(full(program_, {computing_dtype(type.dtype), type.shape}, 0), type.dtype);
      return;
    }
    if (!tracer_.is_traced(node) ||
        std::ranges::none_of(node.inputs, [&](Output input) { return input && changed_.contains(input); }))
      return;
    Values inputs;
    for (const Output input : node.inputs)
      inputs.push_back(!input ? Value() : changed_.contains(input) ? changed_[input] : old(input));
    try {
      const Shape& shape = inputs[0].shape();
      const int64_t axis = std::ranges::mismatch(shape, old(node.inputs[0]).shape()).in1 - shape.begin();
      if (axis < std::ssize(shape)) resize(node, inputs, axis);
      const Values outputs = lower_node(program_, &tracer_, node, inputs);
      for (int i = 0; i < node.output_count(); ++i) changed_[node.output(i)] = outputs[i];
    } catch (const Error& error) {
      throw error.within(node.description() + " fixes the number of classes, so name the tensor of features as after");
    }
  }

  const Model& model_;
  Editor editor_;
  int64_t classes_;
  uint64_t seed_;
  Program program_;
  Tracer tracer_{model_.graph(), program_, TrainingMode::inference()};
  std::vector<ClassLayer> layers_;
  int visits_ = 0;
  ByTensor<Value> changed_;
};

}  // namespace

std::shared_ptr<Model> with_detector_head(const Model& model, const std::string& output, int64_t classes,
                                          uint64_t seed) {
  const auto is_convolution = [](const Operation* node) { return node->type == "Conv"; };
  std::shared_ptr<Model> edited;
  if (std::ranges::any_of(model.document().operations, is_convolution)) {
    const std::shared_ptr<Model> raised = at_opset(model, kOpsetWithSizesAsInputs);
    edited = DetectorEdit(*raised, classes, seed).run(raised->graph().find(output));
  }
  require(edited != nullptr, "cannot tell which layer makes the scores ", in_quotes(output),
          "; name the tensor of features as after");
  return edited;
}

}  // namespace ongrad
