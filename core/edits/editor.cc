#include "edits/editor.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/random.h"
#include "model/probe.h"
#include "onnx/node_order.h"
#include "onnx/opsets.h"
#include "onnx/ports.h"
#include "ops/registry.h"
#include "primitives/checks.h"

namespace ongrad {
namespace {

bool is_constant_node(const onnx::NodeDraft& node, const std::string& name) {
  return is_constant_node(node) && node.outputs[0] == name;
}

}  // namespace

Editor::Editor(const Model& source) : source_(source), draft_(source.document().draft) { collect_names(); }

void Editor::collect_names() {
  names_.clear();
  positions_.clear();
  for (size_t i = 0; i < graph().nodes.size(); ++i) {
    for (const std::string& name : graph().nodes[i].outputs) positions_[name] = i;
  }
  onnx::visit_graphs(draft_.graph, [&](const onnx::GraphDraft& graph) {
    for (const onnx::TensorDraft& tensor : graph.initializers) names_.insert(tensor.name);
    for (const onnx::PortDraft& input : graph.inputs) names_.insert(input.name);
    for (const onnx::NodeDraft& node : graph.nodes) names_.insert(node.outputs.begin(), node.outputs.end());
  });
}

void Editor::require_opsets(const onnx::Opsets& opsets) {
  onnx::Opsets all = draft_.opsets;
  for (const auto& [domain, version] : opsets) all[domain] = std::max(all[domain], version);
  if (all != draft_.opsets) onnx::declare_opsets(draft_, all);
}

void Editor::drop_unused_opsets() {
  if (!draft_.functions.empty()) return;
  std::unordered_set<std::string> used{""};
  onnx::visit_graphs(draft_.graph, [&](const onnx::GraphDraft& graph) {
    for (const onnx::NodeDraft& node : graph.nodes) used.insert(node.domain);
  });
  onnx::Opsets kept = draft_.opsets;
  if (std::erase_if(kept, [&](const auto& opset) { return !used.contains(opset.first); }) > 0)
    onnx::declare_opsets(draft_, kept);
}

void Editor::unlist_initializers() {
  std::unordered_set<std::string> unlisted;
  const Outputs& defaults = source_.document().defaults;
  const bool lists_all = defaults.size() >= source_.document().draft.graph.initializers.size();
  for (const Output tensor : defaults) {
    if (lists_all || !tensor.operation->variable->is_constant) unlisted.insert(tensor.name());
  }
  std::erase_if(graph().inputs, [&](const onnx::PortDraft& port) { return unlisted.contains(port.name); });
}

onnx::NodeDraft& Editor::node_that_made(const std::string& name) {
  require(positions_.contains(name), "no node of the model's main graph makes ", in_quotes(name));
  return graph().nodes[positions_[name]];
}

void Editor::keep(Strings names, bool keeps_inputs) {
  collect_names();
  std::unordered_set<std::string> needed;
  while (!names.empty()) {
    const std::string name = std::move(names.back());
    names.pop_back();
    if (name.empty() || !needed.insert(name).second || !positions_.contains(name)) continue;
    const onnx::NodeDraft& node = node_that_made(name);
    for (const Strings& more : {node.outputs, onnx::names_read_by(node)})
      names.insert(names.end(), more.begin(), more.end());
  }
  for (const onnx::TensorDraft& tensor : graph().initializers) {  // No node reads a parameter that was restored so.
    const Derivation derivation = tensor.provenance.derivation;
    if (derivation != Derivation::kTranspose && needed.contains(tensor.name)) needed.insert(tensor.provenance.follows);
  }
  needed.erase("");
  for (const Output input : keeps_inputs ? source_.inputs() : Outputs()) needed.insert(input.name());
  const auto is_needed = [&](const std::string& name) { return needed.contains(name); };
  std::erase_if(graph().nodes,
                [&](const onnx::NodeDraft& node) { return std::ranges::none_of(node.outputs, is_needed); });
  std::erase_if(graph().initializers, [&](const onnx::TensorDraft& tensor) { return !is_needed(tensor.name); });
  std::erase_if(graph().inputs, [&](const onnx::PortDraft& port) { return !is_needed(port.name); });
  onnx::filter_value_infos(graph(), is_needed);
  std::erase_if(draft_.columns, [&](const auto& entry) { return !is_needed(entry.first); });
  collect_names();
}

void Editor::keep_only_what_makes(const Strings& names) {
  keep(names, false);
  graph().outputs.clear();
}

void Editor::drop_what_is_no_longer_needed() {
  Strings kept = source_.output_names();
  const std::vector<bool> was_needed = source_.graph().upstream_of(source_.outputs());
  for (const Operation* operation : source_.document().operations) {
    if (!was_needed[operation->id])
      kept.insert(kept.end(), operation->output_names.begin(), operation->output_names.end());
  }
  keep(std::move(kept), true);
}

std::string Editor::free_name(const std::string& wanted) {
  std::string name = wanted;
  while (!names_.insert(name).second) name = text_of(wanted, "_", ++suffixes_[wanted]);
  return name;
}

onnx::TensorDraft& Editor::stored(const std::string& name) {
  for (onnx::TensorDraft& tensor : draft_.graph.initializers) {
    if (tensor.name == name && tensor.value) return tensor;
  }
  for (onnx::NodeDraft& node : draft_.graph.nodes) {
    if (is_constant_node(node, name)) return node.attributes[0].tensor;
  }
  fail(ErrorCode::kUnknownName, "the model's main graph stores no tensor ", in_quotes(name));
}

onnx::Provenance Editor::provenance_of(const std::string& name) const {
  const auto stored = std::ranges::find(source_.stored_tensors(), source_.graph().find(name), &StoredTensor::tensor);
  return stored != source_.stored_tensors().end() ? stored->provenance() : onnx::Provenance();
}

void Editor::remove_stored(const std::string& name) {
  stored(name);
  std::erase_if(graph().initializers, [&](const onnx::TensorDraft& tensor) { return tensor.name == name; });
  std::erase_if(graph().inputs, [&](const onnx::PortDraft& input) { return input.name == name; });
  std::erase_if(graph().nodes, [&](const onnx::NodeDraft& node) { return is_constant_node(node, name); });
}

void Editor::add_initializer(onnx::TensorDraft tensor) {
  // The oldest files must list each initializer as an input.
  const auto is_listed = [&](const onnx::TensorDraft& each) {
    return std::ranges::count(graph().inputs, each.name, &onnx::PortDraft::name) > 0;
  };
  if (onnx::ir_version_of(draft_) < 4 || (!graph().initializers.empty() && is_listed(graph().initializers.front())))
    graph().inputs.push_back(onnx::port_of(tensor.name, {tensor.dtype, tensor.value.shape()}));
  graph().initializers.push_back(std::move(tensor));
}

std::string Editor::add_constant(const std::string& wanted, const Tensor& value) {
  return graph().nodes.emplace_back(onnx::constant_node(free_name(wanted), value)).outputs[0];
}

std::string Editor::add_constant(const std::string& wanted, DType dtype, double number) {
  const Tensor value = Tensor::filled({computing_dtype(dtype), {}}, number);
  return graph().nodes.emplace_back(onnx::constant_node(free_name(wanted), value, dtype)).outputs[0];
}

std::string Editor::add_weight(const std::string& wanted, DType dtype, const Tensor& value, onnx::Mark mark) {
  onnx::TensorDraft tensor{free_name(wanted), dtype, value};
  if (mark != onnx::Mark::kNone) set_mark(tensor, mark);
  add_initializer(tensor);
  return tensor.name;
}

std::string Editor::add_with_axes(const std::string& type, const std::string& input, const Ints& axes,
                                  std::vector<onnx::AttributeDraft> attributes) {
  Strings inputs{input};
  if (operator_registry().find(type, "")->attribute("axes", opset()) != nullptr) {
    attributes.push_back({"axes", axes});
  } else {
    inputs.push_back(add_constant("axes", Tensor::of_ints(axes)));
  }
  return add(type, std::move(inputs), std::move(attributes));
}

std::string Editor::name_last_result(const std::string& wanted) {
  return graph().nodes.back().outputs[0] = free_name(wanted);
}

std::string Editor::add(const std::string& type, Strings inputs, std::vector<onnx::AttributeDraft> attributes) {
  const std::string name = free_name(text_of(inputs.at(0), "/", type));
  add_node({type, std::move(inputs), {name}, std::move(attributes)});
  return name;
}

std::shared_ptr<Model> Editor::finish() && {
  std::vector<Operation> makers;
  std::vector<Strings> needs;
  for (const onnx::NodeDraft& node : graph().nodes) {
    makers.emplace_back().output_names = node.outputs;
    needs.push_back(onnx::names_read_by(node));
  }
  std::vector<onnx::NodeDraft> sorted;  // ONNX wants each node after those that it reads.
  for (const size_t index : onnx::topological_order(makers, needs)) {
    sorted.push_back(std::move(graph().nodes[index]));
  }
  graph().nodes = std::move(sorted);
  return Model::from_draft(std::move(draft_), &source_);
}

std::shared_ptr<Model> Editor::finish_with_outputs(const Strings& names, const DeclaredType& fallback) && {
  const std::vector<onnx::PortDraft> earlier = graph().outputs;
  keep_only_what_makes(names);
  for (const std::string& name : names) {
    const auto port = std::ranges::find(earlier, name, &onnx::PortDraft::name);
    graph().outputs.push_back(port != earlier.end() ? *port
                                                    : onnx::port_of(name, DeclaredType{fallback.dtype, std::nullopt}));
  }
  const std::shared_ptr<Model> untyped = std::move(*this).finish();
  Editor typing(*untyped);
  for (onnx::PortDraft& port : typing.graph().outputs) {
    const DeclaredType declared = onnx::type_of(port);
    if (declared.shape || declared.is_sequence || declared.is_optional) continue;
    try {
      const DeclaredType type = probed_type(*untyped, untyped->graph().find(port.name));
      if (is_supported(type.dtype)) port = onnx::port_of(port.name, type);
    } catch (const Error&) {
      const DeclaredType before = onnx::declared_type(source_.document().draft.graph, port.name);
      if (fallback.shape || (fallback.dtype == DType{} && before.shape))
        port = onnx::port_of(port.name, fallback.shape ? fallback : before);
    }
  }
  return std::move(typing).finish();
}

Tensor initial_weights(DType dtype, const Shape& shape, int64_t inputs, uint64_t key) {
  const Tensor weights = Tensor::uninitialized({DType::kFloat32, shape});
  const float bound = 1 / std::sqrt(static_cast<float>(inputs));
  for (int64_t i = 0, count = weights.count(); i < count; ++i)
    weights.data<float>()[i] = (2 * random_uniform(key, i) - 1) * bound;
  return converted(weights, computing_dtype(dtype));
}

}  // namespace ongrad
