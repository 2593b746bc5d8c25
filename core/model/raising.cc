#include "model/raising.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "model/editor.h"
#include "model/inlining.h"
#include "model/probe.h"
#include "onnx/opsets.h"
#include "ops/registry.h"

namespace ongrad {
namespace {

using onnx::NodeDraft;

constexpr int kFloorOpset = 13;

/// The opset at which the same node came to mean something else, or 0. Mere moves of an attribute are not listed.
int opset_that_changed(const std::string& type) {
  static const std::map<std::string, int> kOpsets{{"Scan", 9},        {"Upsample", 10}, {"Resize", 11},
                                                  {"Scatter", 11},    {"Softmax", 13},  {"LogSoftmax", 13},
                                                  {"Hardmax", 13},    {"RoiAlign", 16}, {"Split", 18},
                                                  {"GridSample", 20}, {"DFT", 20},      {"GroupNormalization", 21}};
  const auto found = kOpsets.find(type);
  return found != kOpsets.end() ? found->second : 0;
}

template <class T>
T take_attribute(NodeDraft& node, const std::string& name, T fallback) {
  const auto found = std::ranges::find(node.attributes, name, &onnx::AttributeDraft::name);
  if (found == node.attributes.end() || !std::holds_alternative<T>(found->value)) return fallback;
  T value = std::get<T>(found->value);
  node.attributes.erase(found);
  return value;
}

/// Rewrites the nodes of one graph.
class Raising {
 public:
  Raising(Editor& editor, int from, int to) : editor_(editor), from_(from), to_(to) {}

  std::vector<NodeDraft> rewritten(std::vector<NodeDraft> nodes) && {
    for (NodeDraft& node : nodes) {
      const int change = opset_that_changed(node.type);
      const bool is_standard = node.domain.empty() && !node.inputs.empty() && !node.outputs.empty();
      if (is_standard && from_ < change && change <= to_) keep_meaning(node);
      if (is_standard) move_attributes(node);
      nodes_.push_back(std::move(node));
    }
    return std::move(nodes_);
  }

 private:
  std::string add(const std::string& type, Strings inputs, std::vector<onnx::AttributeDraft> attributes = {}) {
    return nodes_.emplace_back(NodeDraft{type, std::move(inputs), {editor_.free_name(type)}, std::move(attributes)})
        .outputs[0];
  }

  std::string constant(const Tensor& value) {
    return nodes_.emplace_back(onnx::constant_node(editor_.free_name("Constant"), value)).outputs[0];
  }

  /// The old ones flatten their input from the axis on.
  void rewrite_softmax(NodeDraft& node) {
    const auto axis = take_attribute<int64_t>(node, "axis", 1);
    if (axis == -1) return;
    const std::string result = add(node.type, {add("Flatten", node.inputs, {{"axis", axis}})});
    node.inputs = {result, add("Shape", node.inputs)};
    node.type = "Reshape";
  }

  void rewrite_resize(NodeDraft& node) {
    const Floats scales = take_attribute(node, "scales", Floats());
    node.inputs = {node.inputs[0], "", node.inputs.size() > 1 ? node.inputs[1] : constant(numbers_of(scales))};
    node.type = "Resize";
    node.attributes = {
        {"mode", std::string(take_attribute<std::string>(node, "mode", "nearest") == "nearest" ? "nearest" : "linear")},
        {"coordinate_transformation_mode", std::string("asymmetric")},
        {"nearest_mode", std::string("floor")}};
  }

  void keep_meaning(NodeDraft& node) {
    if (node.type.ends_with("max")) {
      rewrite_softmax(node);
    } else if (node.type == "Upsample" || node.type == "Resize") {
      rewrite_resize(node);
    } else if (node.type == "Scatter") {
      node.type = "ScatterElements";
    } else if (node.type == "RoiAlign") {
      node.attributes.push_back({"coordinate_transformation_mode", std::string("output_half_pixel")});
    } else if (node.type == "Split") {
      const bool has_sizes = (node.inputs.size() > 1 && !node.inputs[1].empty()) ||
                             std::ranges::count(node.attributes, "split", &onnx::AttributeDraft::name) > 0;
      if (!has_sizes) node.attributes.push_back({"num_outputs", static_cast<int64_t>(node.outputs.size())});
    } else if (node.type == "GridSample") {
      const auto mode = take_attribute<std::string>(node, "mode", "bilinear");
      node.attributes.push_back({"mode", mode.starts_with("bi") ? mode.substr(2) : mode});
    } else if (node.type == "DFT") {
      node.attributes.push_back({"axis", take_attribute<int64_t>(node, "axis", 1)});
    } else {
      fail(ErrorCode::kUnsupported, node.type, " has another meaning there");
    }
  }

  /// An attribute that is gone has become the input of its name.
  void move_attributes(NodeDraft& node) {
    const std::shared_ptr<const Schema> schema = operator_registry().find(node.type, "");
    const auto is_gone = [&](const onnx::AttributeDraft& attribute) {
      return schema && schema->attribute(attribute.name, from_) != nullptr &&
             schema->attribute(attribute.name, to_) == nullptr;
    };
    for (const onnx::AttributeDraft& attribute : node.attributes) {
      if (!is_gone(attribute)) continue;
      const bool is_k = attribute.name == "k";
      const std::string name = is_k ? "K" : attribute.name == "value" ? "constant_value" : attribute.name;
      for (size_t i = 0; i < schema->inputs.size(); ++i) {
        const ArgumentSchema* input = schema->input_at(i, to_);
        if (input == nullptr || input->name != name) continue;
        const Tensor value = numbers_of(attribute.value);
        node.inputs.resize(std::max(node.inputs.size(), i + 1));
        node.inputs[i] = constant(is_k ? Tensor::of_ints(value.to_ints()) : value);
      }
    }
    std::erase_if(node.attributes, is_gone);
  }

  Editor& editor_;
  int from_, to_;
  std::vector<NodeDraft> nodes_;
};

std::shared_ptr<Model> raised(const Model& model, int opset) {
  Editor editor(model);
  const int from = editor.opset();
  onnx::visit_graphs(editor.graph(), [&](onnx::GraphDraft& graph) {
    graph.nodes = Raising(editor, from, opset).rewritten(std::move(graph.nodes));
  });
  editor.unlist_initializers();
  editor.require_opsets({{"", opset}});
  return std::move(editor).finish();
}

}  // namespace

std::shared_ptr<Model> at_opset(const Model& model, int opset) {
  std::shared_ptr<Model> copy = model.copy();
  if (opset <= model.opset()) return copy;
  try {
    const std::shared_ptr<Model> result = raised(*with_inlined_functions(*copy), opset);
    require_same_outputs(*copy, *result);
    return result;
  } catch (const Error& error) {
    throw error.within(text_of("cannot raise the opset from ", model.opset(), " to ", opset));
  }
}

int earliest_opset(const Model& model) {
  int opset = kFloorOpset;
  for (const Operation* operation : model.document().operations) {
    visit_nested(*operation, [&](const Operation& node) {
      if (node.schema && node.domain.empty())
        opset = std::max({opset, onnx::opset_needed_by(node), opset_that_changed(node.type)});
    });
  }
  return std::min(opset, model.opset());
}

}  // namespace ongrad
