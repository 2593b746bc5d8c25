#include "edits/opset_upgrade.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "base/error.h"
#include "base/limits.h"
#include "edits/editor.h"
#include "edits/inlining.h"
#include "model/probe.h"
#include "onnx/opsets.h"
#include "onnx/ports.h"
#include "ops/registry.h"
#include "primitives/checks.h"

namespace ongrad {
namespace {

using onnx::NodeDraft;

constexpr int kFloorOpset = 13;

/// The opset at which the same node came to mean something else, or 0. Mere moves of an attribute are not listed.
int opset_that_changed(const std::string& type) {
  static const std::map<std::string, int> kOpsets{{"PRelu", 7},
                                                  {"MeanVarianceNormalization", 9},
                                                  {"Scan", 9},
                                                  {"Affine", 10},
                                                  {"Crop", 10},
                                                  {"Dropout", 10},
                                                  {"DynamicSlice", 10},
                                                  {"ImageScaler", 10},
                                                  {"ParametricSoftplus", 10},
                                                  {"Scale", 10},
                                                  {"ScaledTanh", 10},
                                                  {"Upsample", 10},
                                                  {"Resize", 11},
                                                  {"Scatter", 11},
                                                  {"Softmax", 13},
                                                  {"LogSoftmax", 13},
                                                  {"Hardmax", 13},
                                                  {"RoiAlign", 16},
                                                  {"Split", 18},
                                                  {"GridSample", 20},
                                                  {"DFT", 20},
                                                  {"GroupNormalization", 21},
                                                  {"HammingWindow", 29}};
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

/// What rewriting must know of the model's tensors, by name.
struct TensorFacts {
  explicit TensorFacts(const Model& model) {
    const DTypeTable table(model.graph());
    for (const Operation* outer : model.document().operations) {
      visit_nested(*outer, [&](const Operation& node) {
        for (int i = 0; i < node.output_count(); ++i) dtypes[node.output_names[i]] = table.of(node.output(i));
      });
    }
    onnx::visit_graphs(model.document().draft.graph, [&](const onnx::GraphDraft& graph) {
      for (const onnx::PortDraft& port : graph.outputs) read.insert(port.name);
      for (const NodeDraft& node : graph.nodes) read.insert(node.inputs.begin(), node.inputs.end());
    });
    for (const auto& [tensor, type] :
         model.opset() < kOpsetWithBroadcasting ? probed_types(model) : ByTensor<DeclaredType>()) {
      if (type.shape) ranks[tensor.name()] = std::ssize(*type.shape);
    }
  }

  DType float_dtype_of(const std::string& name) const {
    return dtypes.contains(name) && is_float(dtypes.at(name)) ? dtypes.at(name) : DType::kFloat32;
  }

  int64_t rank_of(const std::string& name) const {
    require(ranks.contains(name), "cannot find the rank of ", in_quotes(name),
            "; give the model a batch that it takes, with set_example");
    return ranks.at(name);
  }

  std::unordered_map<std::string, DType> dtypes;
  std::unordered_map<std::string, int64_t> ranks;  // only before opset 7
  std::unordered_set<std::string> read;
};

/// Rewrites the nodes of one graph.
class OpsetUpgrade {
 public:
  OpsetUpgrade(Editor& editor, const TensorFacts& facts, int from, int to)
      : editor_(editor), facts_(facts), from_(from), to_(to) {}

  void rewrite(onnx::GraphDraft& graph) && {
    for (NodeDraft& node : graph.nodes) {
      const int change = opset_that_changed(node.type);
      const bool is_standard = node.domain.empty() && !node.inputs.empty() && !node.outputs.empty();
      if (is_standard) dtype_ = facts_.float_dtype_of(node.inputs[0]);
      if (is_standard && from_ < kOpsetWithBroadcasting) broadcast_as_numpy(node);
      if (is_standard && from_ < change && change <= to_) keep_meaning(node);
      if (is_standard) move_attributes(node);
      nodes_.push_back(std::move(node));
    }
    graph.nodes = std::move(nodes_);
    onnx::filter_value_infos(graph, [&](const std::string& name) { return !retyped_.contains(name); });
  }

 private:
  /// The node is given as it would be at the old opset.
  std::string add(const std::string& type, Strings inputs, std::vector<onnx::AttributeDraft> attributes = {}) {
    NodeDraft node{type, std::move(inputs), {editor_.free_name(type)}, std::move(attributes)};
    move_attributes(node);
    return nodes_.emplace_back(std::move(node)).outputs[0];
  }

  std::string constant(const Tensor& value, DType dtype = {}) {
    const Tensor elements = dtype == DType{} ? value : converted(value, computing_dtype(dtype));
    return nodes_.emplace_back(onnx::constant_node(editor_.free_name("Constant"), elements, dtype)).outputs[0];
  }

  /// A float attribute as a constant of the node's dtype.
  std::string taken_constant(NodeDraft& node, const std::string& name, float fallback) {
    return constant(numbers_of(take_attribute(node, name, fallback)), dtype_);
  }

  static void become(NodeDraft& node, const std::string& type, Strings inputs,
                     std::vector<onnx::AttributeDraft> attributes = {}) {
    std::tie(node.type, node.inputs, node.attributes) = std::tuple(type, std::move(inputs), std::move(attributes));
  }

  /// Gives the second input axes of size 1 at its end, so that its first axis lines up with `axis` of the first input.
  void line_up(NodeDraft& node, int64_t axis) {
    const int64_t rank = facts_.rank_of(node.inputs[0]);
    const Axes added = axis_range(facts_.rank_of(node.inputs[1]), rank - normalize_axis(axis, rank));
    if (!added.empty()) node.inputs[1] = add("Unsqueeze", {node.inputs[1]}, {{"axes", added}});
  }

  void broadcast_as_numpy(NodeDraft& node) {
    take_attribute(node, "consumed_inputs", Ints());
    const auto axis = onnx::attribute_of<int64_t>(node, "axis", INT64_MAX);
    if (take_attribute<int64_t>(node, "broadcast", 0) != 0 && axis != INT64_MAX) line_up(node, axis);
  }

  void rewrite_experimental(NodeDraft& node) {
    const std::string x = node.inputs[0];
    if (node.type == "Affine") {
      const std::string scaled = add("Mul", {x, taken_constant(node, "alpha", 1)});
      become(node, "Add", {scaled, taken_constant(node, "beta", 0)});
    } else if (node.type == "Scale" || node.type == "ImageScaler") {
      const Floats bias = take_attribute(node, "bias", Floats());
      const Strings factors{x, taken_constant(node, "scale", 1)};
      if (bias.empty()) return become(node, "Mul", factors);
      const Tensor column = Tensor::copy_of({DType::kFloat32, {std::ssize(bias), 1, 1}}, bias.data());
      become(node, "Add", {add("Mul", factors), constant(column, dtype_)});
    } else if (node.type == "Crop") {
      rewrite_crop(node);
    } else if (node.type == "DynamicSlice") {
      node.type = "Slice";
    } else {
      const std::string curve =
          add(node.type == "ScaledTanh" ? "Tanh" : "Softplus", {add("Mul", {x, taken_constant(node, "beta", 1)})});
      become(node, "Mul", {curve, taken_constant(node, "alpha", 1)});
    }
  }

  static void rewrite_crop(NodeDraft& node) {
    const Ints border = take_attribute(node, "border", Ints());
    const Ints size = take_attribute(node, "scale", Ints());
    const auto is_size = [](int64_t number) { return number >= 0 && number <= kMaxElements; };
    require(border.size() == 4 && std::ranges::all_of(border, is_size) && std::ranges::all_of(size, is_size),
            "a Crop has no valid border");
    const auto end = [&](size_t axis) {
      return size.size() == 2 ? border[1 - axis] + size[axis] : border[3 - axis] > 0 ? -border[3 - axis] : INT64_MAX;
    };
    become(node, "Slice", node.inputs,
           {{"starts", Ints{border[1], border[0]}}, {"ends", Ints{end(0), end(1)}}, {"axes", Ints{2, 3}}});
  }

  void rewrite_mean_variance(NodeDraft& node) {
    const Ints axes = take_attribute<int64_t>(node, "across_channels", 0) != 0 ? Ints{0, 1, 2, 3} : Ints{0, 2, 3};
    if (take_attribute<int64_t>(node, "normalize_variance", 1) != 0) return node.attributes.push_back({"axes", axes});
    become(node, "Sub", {node.inputs[0], add("ReduceMean", node.inputs, {{"axes", axes}})});
  }

  /// The mask was of the data's dtype, and is now bool.
  void rewrite_dropout(NodeDraft& node) {
    if (node.outputs.size() < 2 || node.outputs[1].empty()) return;
    const std::string mask = node.outputs[1];
    if (!facts_.read.contains(mask)) return void(retyped_.insert(mask));
    node.outputs[1] = editor_.free_name(mask);
    NodeDraft cast{"Cast", {node.outputs[1]}, {mask}, {{"to", static_cast<int64_t>(dtype_)}}};
    move_attributes(node);
    nodes_.push_back(std::exchange(node, std::move(cast)));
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
    const std::string mode = take_attribute<std::string>(node, "mode", "nearest") == "nearest" ? "nearest" : "linear";
    become(node, "Resize", {node.inputs[0], node.inputs.size() > 1 ? node.inputs[1] : constant(numbers_of(scales))},
           {{"mode", mode}});
    if (to_ < 11) return;
    node.inputs.insert(node.inputs.begin() + 1, to_ < 13 ? constant(numbers_of(Floats())) : "");  // no region
    node.attributes.push_back({"coordinate_transformation_mode", std::string("asymmetric")});
    node.attributes.push_back({"nearest_mode", std::string("floor")});
  }

  void keep_meaning(NodeDraft& node) {
    if (node.type.ends_with("max")) {
      rewrite_softmax(node);
    } else if (node.type == "Upsample" || node.type == "Resize") {
      rewrite_resize(node);
    } else if (node.type == "Dropout") {
      rewrite_dropout(node);
    } else if (opset_that_changed(node.type) == 10) {
      rewrite_experimental(node);
    } else if (node.type == "PRelu") {
      if (facts_.rank_of(node.inputs[1]) == 1 && facts_.rank_of(node.inputs[0]) > 2) line_up(node, 1);
    } else if (node.type == "MeanVarianceNormalization") {
      rewrite_mean_variance(node);
    } else if (node.type == "HammingWindow") {
      node.attributes.insert(node.attributes.end(), {{"alpha", 25.0F / 46}, {"beta", 21.0F / 46}});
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
        const bool is_like_data = input->type.name == schema->inputs[0].type.name && value.dtype() == DType::kFloat32;
        node.inputs[i] = constant(is_k ? Tensor::of_ints(value.to_ints()) : value, is_like_data ? dtype_ : DType{});
      }
    }
    std::erase_if(node.attributes, is_gone);
  }

  Editor& editor_;
  const TensorFacts& facts_;
  int from_, to_;
  DType dtype_ = DType::kFloat32;  // of the first input of the node at hand, if that is a float
  std::vector<NodeDraft> nodes_;
  std::unordered_set<std::string> retyped_;
};

std::shared_ptr<Model> upgraded(const Model& model, int opset) {
  Editor editor(model);
  const int from = editor.opset();
  const TensorFacts facts(model);
  onnx::visit_graphs(editor.graph(),
                     [&](onnx::GraphDraft& graph) { OpsetUpgrade(editor, facts, from, opset).rewrite(graph); });
  editor.unlist_initializers();
  editor.require_opsets({{"", opset}});
  return std::move(editor).finish();
}

}  // namespace

std::shared_ptr<Model> at_opset(const Model& model, int opset) {
  std::shared_ptr<Model> copy = model.copy();
  if (opset <= model.opset()) return copy;
  if (model.opset() < 5) opset = std::max(opset, kOpsetWithIntegerConstants);  // for the shapes of Reshape nodes
  try {
    const std::shared_ptr<Model> result = upgraded(*with_inlined_functions(*copy), opset);
    require_same_outputs(*copy, *result);
    return result;
  } catch (const Error& error) {
    throw error.within(text_of("cannot raise the opset from ", model.opset(), " to ", opset));
  }
}

int earliest_opset(const Model& model) {
  int opset = kFloorOpset;
  const DTypeTable dtypes(model.graph());
  for (const Operation* operation : model.document().operations) {
    visit_nested(*operation, [&](const Operation& node) {
      if (!node.schema || !node.domain.empty()) return;
      const int change = opset_that_changed(node.type);
      opset = std::max({opset, onnx::opset_needed_by(node, dtypes), change <= model.opset() ? change : 0});
      if (!node.variable)
        opset = std::max(opset, node.schema->output_at(node.output_count() - 1, node.opset)->opsets.since);
    });
  }
  return std::min(opset, model.opset());
}

}  // namespace ongrad
