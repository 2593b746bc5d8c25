#include "edits/extension.h"

#include <algorithm>
#include <unordered_map>

#include "base/error.h"
#include "edits/editor.h"
#include "edits/opset_upgrade.h"
#include "model/named_classes.h"
#include "model/probe.h"
#include "onnx/ports.h"

namespace ongrad {
namespace {

using Renames = std::unordered_map<std::string, std::string>;

Renames bindings(const Model& model, const Strings& inputs, const std::optional<Strings>& after) {
  Renames bound;
  if (after) {
    require(after->size() <= inputs.size(), "after has ", after->size(), " names, but the extension's inputs are ",
            quoted_list(inputs));
    for (size_t i = 0; i < after->size(); ++i)
      bound[inputs[i]] = model.tensor_or_first_float_output((*after)[i]).name();
    return bound;
  }
  for (const std::string& name : inputs) {
    if (model.graph().find(name)) bound[name] = model.tensor_or_first_float_output(name).name();
  }
  const Strings own = model.input_names();
  const auto reads_an_input = [&](const auto& binding) { return std::ranges::count(own, binding.second) > 0; };
  const auto first_free = std::ranges::find_if(inputs, [&](const std::string& name) { return !bound.contains(name); });
  if (std::ranges::all_of(bound, reads_an_input) && !inputs.empty())
    bound[first_free != inputs.end() ? *first_free : inputs.front()] =
        model.tensor_or_first_float_output(std::nullopt).name();
  return bound;
}

void check_fits(const Model& model, const std::string& name, Output input) {
  DeclaredType found;
  try {
    found = probed_type(model, model.graph().find(name));
  } catch (const Error&) {
    return;  // Then only a run can tell.
  }
  const DeclaredType& wanted = input.type();
  require(!is_supported(found.dtype) || (found.dtype == wanted.dtype &&
                                         (!found.shape || !wanted.shape || may_equal(*found.shape, *wanted.shape))),
          in_quotes(name), " is ", found, ", but the extension's input ", in_quotes(input.name()), " is ", wanted);
}

/// So that what trains in the extension trains in the result, and nothing else of it does.
void mark_stored(onnx::GraphDraft& graph, const Strings& weights) {
  onnx::visit_stored(graph, [&](const std::string& name, onnx::TensorDraft& tensor) {
    if (is_float(tensor.dtype))
      set_mark(tensor, std::ranges::count(weights, name) > 0 ? onnx::Mark::kAddedWeight : onnx::Mark::kAddedConstant);
  });
}

void rename_all(onnx::GraphDraft& main, Editor& editor, Renames& renames) {
  const auto rename = [&](std::string& name) {
    if (name.empty()) return;
    const auto [entry, is_new] = renames.try_emplace(name);
    if (is_new) entry->second = editor.free_name(name);
    name = entry->second;
  };
  onnx::visit_graphs(main, [&](onnx::GraphDraft& graph) {
    for (std::vector<onnx::PortDraft>* ports : {&graph.inputs, &graph.outputs}) {
      for (onnx::PortDraft& port : *ports) {
        rename(port.name);
        port = onnx::port_of(port.name, port);
      }
    }
    for (onnx::TensorDraft& tensor : graph.initializers) {
      for (std::string* name : {&tensor.name, &tensor.provenance.origin, &tensor.provenance.follows}) rename(*name);
    }
    for (onnx::NodeDraft& node : graph.nodes) {
      std::ranges::for_each(node.inputs, rename);
      std::ranges::for_each(node.outputs, rename);
      rename(node.merged_with);
      node.name.clear();  // Runtimes refuse two nodes of one name.
    }
    graph.value_infos.clear();
  });
}

}  // namespace

std::shared_ptr<Model> with_extension(const Model& model, const Model& extension, const std::optional<Strings>& after,
                                      const std::optional<Strings>& readers) {
  if (!extension.document().draft.functions.empty())
    fail(ErrorCode::kUnsupported, "an extension cannot have local functions");
  const int opset = std::max(model.opset(), earliest_opset(extension));
  const std::shared_ptr<Model> base = at_opset(model, opset);
  onnx::ModelDraft added = at_opset(extension, opset)->document().draft;
  const Strings inputs = extension.input_names();
  for (const std::string& name : readers.value_or(Strings())) {
    if (std::ranges::count(inputs, name) == 0)
      fail(ErrorCode::kUnknownName, "the extension has no input ", in_quotes(name), "; it has ", quoted_list(inputs));
    require(std::ranges::count(*readers, name) == 1, "the extension's input ", in_quotes(name), " is listed twice");
  }
  require(!readers || (after && after->size() == readers->size()), "after must name one tensor for each of inputs");
  Renames renames = bindings(*base, readers.value_or(inputs), after);
  std::erase_if(added.graph.inputs, [&](const onnx::PortDraft& port) {
    return renames.contains(port.name) || std::ranges::count(inputs, port.name) == 0;
  });

  Editor editor(*base);
  Strings read;
  for (const auto& [input, tensor] : renames) {
    check_fits(*base, tensor, extension.graph().find(input));
    read.push_back(tensor);
  }
  require(!read.empty(), "the extension reads nothing of the model");
  editor.keep_only_what_makes(read);
  mark_stored(added.graph, extension.weight_names());
  rename_all(added.graph, editor, renames);
  for (onnx::PortDraft& input : added.graph.inputs) editor.graph().inputs.push_back(std::move(input));
  for (onnx::TensorDraft& tensor : added.graph.initializers) editor.add_initializer(std::move(tensor));
  for (onnx::NodeDraft& node : added.graph.nodes) editor.add_node(std::move(node));
  added.opsets.erase("");
  editor.require_opsets(added.opsets);
  editor.graph().outputs = added.graph.outputs;
  Strings outputs;
  for (const onnx::PortDraft& output : added.graph.outputs) outputs.push_back(output.name);
  std::shared_ptr<Model> extended = std::move(editor).finish_with_outputs(outputs);
  set_named_classes(*extended, {});
  return extended;
}

}  // namespace ongrad
