// What a model says about itself.
#include <algorithm>

#include "base/json.h"
#include "base/strings.h"
#include "base/text.h"
#include "graph/schema.h"
#include "model/inputs.h"
#include "model/merged_weights.h"
#include "model/model.h"
#include "model/named_classes.h"
#include "model/probe.h"
#include "onnx/ports.h"

namespace ongrad {
namespace {

Strings notes_on(const Model& model) {
  Strings notes;
  const std::optional<int64_t> batch_size = fixed_batch_size(model);
  ByTensor<int64_t> batch_axes = recurrent_batch_axes(model);
  for (const Output input : batch_size ? model.inputs() : Outputs()) {
    if (declared_size(input, batch_axes[input]) == batch_size)
      notes.push_back(text_of(input.operation->description(), " has a fixed batch size of ", *batch_size,
                              "; with_free_batch frees it"));
  }
  Strings folded;
  for (const StoredTensor& stored : model.stored_tensors()) {
    if (stored.provenance().has_folded_batch_norm) folded.push_back(stored.tensor.name());
    if (stored.is_merged_statistic)
      notes.push_back(text_of(in_quotes(stored.tensor.name()),
                              " is both a running statistic and something else, so it stays as it is"));
  }
  if (!folded.empty())
    notes.push_back(
        text_of("a trained BatchNorm is folded into ", quoted_list(folded), ", so its statistics cannot change"));
  const Strings merged = merged_weights(model);
  Strings reused;
  for (const StoredTensor& stored : model.stored_tensors()) {
    const bool has_like_readers = stored.readers.size() > 1 && stored.readers[0]->type == stored.readers[1]->type;
    if (stored.is_weight() && has_like_readers && stored.provenance().role == onnx::Role::kUnknown &&
        std::ranges::count(merged, stored.tensor.name()) == 0)
      reused.push_back(stored.tensor.name());
  }
  if (!reused.empty())
    notes.push_back(text_of("several layers share ", quoted_list(reused),
                            "; if they were equal layers that an exporter merged, give with_split_weights the names"));
  for (const std::string& name : merged)
    notes.push_back(
        text_of(in_quotes(name),
                " seems to be several equal weights, merged into one; with_split_weights lets them train apart"));
  for (const auto& [copy, original, is_transposed] : duplicated_weights(model)) {
    const auto stored = std::ranges::find(model.stored_tensors(), model.graph().find(copy), &StoredTensor::tensor);
    const onnx::Provenance& provenance = stored->provenance();
    if (stored->follows() || provenance.restored == onnx::Restored::kCopy || provenance.role != onnx::Role::kUnknown)
      continue;
    notes.push_back(text_of(in_quotes(copy), " is a ", is_transposed ? "transposed " : "", "duplicate of ",
                            in_quotes(original), "; with_tied_weights trains them as one"));
  }
  return notes;
}

Json shape_of(const DeclaredType& type) {
  Json::List shape;
  for (const int64_t size : type.shape.value_or(Shape())) shape.push_back(size == kUnknownDim ? Json() : Json(size));
  return type.shape ? Json(shape) : Json();
}

Json describe(const onnx::PortDraft& port, const std::map<std::string, Strings>& columns, bool takes_nan) {
  const DeclaredType type = onnx::type_of(port);
  Json::List symbols;
  for (const std::string& symbol : onnx::dimension_symbols(port))
    symbols.push_back(symbol.empty() ? Json() : Json(symbol));
  symbols.resize(type.shape.value_or(Shape()).size());
  return Json::object({{"name", port.name},
                       {"dtype", name_of(type.dtype)},
                       {"shape", shape_of(type)},
                       {"dimension_names", type.shape ? Json(symbols) : Json()},
                       {"sequence", type.is_sequence},
                       {"optional", type.is_optional},
                       {"key_dtype", type.key_dtype != DType{} ? Json(name_of(type.key_dtype)) : Json()},
                       {"takes_nan", takes_nan},
                       {"columns", columns.contains(port.name) ? Json(columns.at(port.name)) : Json()}});
}

/// Empty if it can run.
std::string obstacle_in(const Operation& node) {
  if (!node.unsupported.empty() || !node.schema || node.variable) return node.unsupported;
  try {
    node.schema->check_inputs_and_attributes(node);
    node.schema->check_outputs(node);
    node.schema->check_attribute_values(node);
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

Tensor classes_listed_by(const Operation& node) {
  for (const auto& [name, value] : node.attributes) {
    const auto* strings = std::get_if<Strings>(&value);
    const Tensor labels = !name.starts_with("classlabels_") ? Tensor()
                          : strings != nullptr              ? tensor_of_strings({std::ssize(*strings)}, *strings)
                                                            : numbers_of(value);
    if (labels && labels.count() > 0) return labels;
  }
  const bool looks_up_winner = node.type == "ArrayFeatureExtractor" && node.inputs.size() == 2 && node.inputs[1] &&
                               node.inputs[1].operation->type == "ArgMax";
  const VariablePtr table = looks_up_winner ? variable_behind(node.inputs[0]) : nullptr;
  return table ? table->read().clone() : Tensor();
}

}  // namespace

std::string Model::inspect() const {
  const auto lock = graph().lock();
  Json::List weights, constants, shared, unsupported;
  for (const StoredTensor& stored : stored_) {
    const Variable& variable = *stored.variable();
    Json entry = Json::object({{"name", stored.tensor.name()},
                               {"path", stored.path()},
                               {"dtype", name_of(exchanged_dtype(variable.dtype))},
                               {"shape", variable.shape()}});
    Strings readers;
    for (const Operation* reader : stored.readers) readers.push_back(reader->description());
    entry.set("reason", stored.follows()      ? "it follows " + in_quotes(stored.tensor.operation->captures[0].name())
                        : !stored.is_weight() ? stored.reason
                        : readers.empty()     ? "it is trainable"
                                              : "the outputs depend on it through " + readers[0]);
    (stored.is_weight() ? weights : constants).push_back(std::move(entry));
    if (!variable.is_constant && readers.size() > 1)
      shared.push_back(Json::object({{"name", stored.tensor.name()}, {"readers", readers}}));
  }
  for (const Operation* operation : document_.operations) {
    visit_nested(*operation, [&](const Operation& each) {
      if (const std::string reason = obstacle_in(each); !reason.empty())
        unsupported.push_back(
            Json::object({{"name", each.name}, {"type", each.type}, {"domain", each.domain}, {"reason", reason}}));
    });
  }
  return Json::object({{"weights", weights},
                       {"constants", constants},
                       {"shared", shared},
                       {"unsupported", unsupported},
                       {"notes", notes_on(*this)},
                       {"data_files", Strings(document_.draft.data_files.begin(), document_.draft.data_files.end())}})
      .text();
}

std::string Model::signature() const {
  const auto lock = graph().lock();
  const std::map<std::string, Strings>& columns = document_.draft.columns;
  Json::List input_ports, output_ports;
  const OutputSet taking_nan = inputs_taking_nan(*this);
  for (const onnx::PortDraft& port : document_.draft.graph.inputs) {
    const Output input = graph().find(port.name);
    if (input.operation->kind == Operation::Kind::kInput)
      input_ports.push_back(describe(port, columns, taking_nan.contains(input)));
  }
  for (const onnx::PortDraft& port : document_.draft.graph.outputs)
    output_ports.push_back(describe(port, columns, false));
  return Json::object({{"inputs", input_ports}, {"outputs", output_ports}}).text();
}

std::string Model::tensors() const {
  const auto lock = graph().lock();
  ByTensor<DeclaredType> types = probed_types(*this);
  for (size_t i = 0; i < outputs().size(); ++i)
    types.try_emplace(outputs()[i], onnx::type_of(document_.draft.graph.outputs[i]));
  ByTensor<std::string> paths;
  for (const StoredTensor& stored : stored_) {
    types[stored.tensor] = {stored.variable()->dtype, stored.variable()->shape()};
    paths[stored.tensor] = stored.path();
  }
  for (const Output input : inputs()) types[input] = input.type();
  Json::List list;
  for (const Operation* operation : document_.operations) {
    for (int i = 0; i < operation->output_count(); ++i) {
      const Output tensor = operation->output(i);
      if (tensor.name().empty()) continue;
      const DeclaredType& type = types[tensor];
      const std::string& path = operation->variable ? paths[tensor] : operation->marks.module;
      list.push_back(Json::object({{"name", tensor.name()},
                                   {"dtype", is_supported(type.dtype) ? Json(name_of(type.dtype)) : Json()},
                                   {"shape", shape_of(type)},
                                   {"node", operation->kind == Operation::Kind::kNode ? Json(operation->name) : Json()},
                                   {"path", path.empty() ? Json() : Json(path)}}));
    }
  }
  return Json(std::move(list)).text();
}

Tensor Model::classes() const {
  if (Tensor named = named_classes(*this)) return named;
  const auto lock = graph().lock();
  const auto stated = std::ranges::find(stored_, onnx::Mark::kClasses, &StoredTensor::mark);
  if (stated != stored_.end())
    return stated->variable()->read().count() > 0 ? stated->variable()->read().clone() : Tensor();
  for (auto node = document_.operations.rbegin(); node != document_.operations.rend(); ++node) {
    if (Tensor labels = classes_listed_by(**node)) return labels;
  }
  return {};
}

}  // namespace ongrad
