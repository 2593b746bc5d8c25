#include "graph/graph.h"

#include <algorithm>

#include "base/error.h"

namespace ongrad {

const std::string& Output::name() const { return operation->output_names[index]; }
const DeclaredType& Output::type() const { return operation->output_types[index]; }

void append_text(std::string& text, const DeclaredType& type) {
  text += text_of(type.dtype, type.shape ? " " + shape_text(*type.shape) : "");
}

bool Operation::is_one_of(std::initializer_list<std::string_view> types) const {
  return std::ranges::count(types, type) > 0;
}

std::string Operation::description() const {
  if (kind == Kind::kInput) return "input " + in_quotes(name);
  if (kind == Kind::kInitializer && !type.empty()) return "variable " + in_quotes(name);
  if (kind == Kind::kInitializer) return "the stored tensor " + in_quotes(name);
  const std::string quoted_type = in_quotes(domain.empty() || schema ? type : text_of(domain, ".", type));
  const std::string_view full_type = std::string_view(quoted_type).substr(1, quoted_type.size() - 2);
  if (!name.empty() || output_names.empty()) return text_of("node ", in_quotes(name), " (", full_type, ")");
  return text_of("the ", full_type, " node that makes ", in_quotes(output_names.front()));
}

const Operation& Graph::add(Operation operation) {
  for (const std::string& name : operation.output_names) {
    if (!name.empty() && (tensors_.contains(name) || std::ranges::count(operation.output_names, name) > 1)) {
      fail(ErrorCode::kInvalidArgument, operation.description(), ": there already is a tensor named ", in_quotes(name));
    }
  }
  operation.id = static_cast<int>(operations_.size());
  const bool is_identity =
      !operation.variable && operation.type == "Identity" && operation.domain.empty() && operation.inputs.size() == 1;
  operation.origin = origin_of(is_identity ? operation.inputs[0] : operation.stands_for);
  const Operation& added = operations_.emplace_back(std::move(operation));
  for (int i = 0; i < added.output_count(); ++i) {
    if (!added.output_names[i].empty()) tensors_.emplace(added.output_names[i], added.output(i));
  }
  return added;
}

Output Graph::find(const std::string& name) const {
  const auto found = tensors_.find(name);
  return found != tensors_.end() ? found->second : Output();
}

std::pair<Graph::Lock, Graph::Lock> Graph::lock_with(const Graph& other) const {
  if (&other == this) return {lock(), Lock()};
  std::lock(mutex_, other.mutex_);
  return {std::unique_lock(mutex_, std::adopt_lock), std::unique_lock(other.mutex_, std::adopt_lock)};
}

void Graph::truncate(size_t count) {
  for (; operations_.size() > count; operations_.pop_back()) {
    for (const std::string& name : operations_.back().output_names) tensors_.erase(name);
  }
}

std::vector<bool> Graph::upstream_of(const Outputs& outputs, const Operations& targets, const Outputs& given,
                                     bool enters_branches) const {
  std::vector<bool> needed(operations_.size());
  const auto need = [&](const Outputs& tensors) {
    for (const Output tensor : tensors) {
      if (tensor && std::ranges::find(given, tensor) == given.end()) needed[tensor.operation->id] = true;
    }
  };
  need(outputs);
  for (const Operation* target : targets) needed[target->id] = true;
  for (auto operation = operations_.rbegin(); operation != operations_.rend(); ++operation) {
    if (!needed[operation->id]) continue;
    operation->is_flat_if && !enters_branches ? need({operation->inputs[0]}) : need(operation->inputs);
    need(operation->captures);
    for (const Operation* earlier : operation->control_inputs) needed[earlier->id] = true;
  }
  return needed;
}

void visit_nested(const Operation& operation, const std::function<void(const Operation&)>& visit) {
  for (const Attribute& attribute : operation.attributes) {
    if (const auto* subgraph = std::get_if<SubgraphPtr>(&attribute.value)) {
      for (const Operation& inner : (*subgraph)->graph.operations()) visit_nested(inner, visit);
    }
  }
  visit(operation);
}

Output origin_of(Output output) { return output && output.operation->origin ? output.operation->origin : output; }

VariablePtr variable_behind(Output output) {
  const Output origin = origin_of(output);
  return origin ? origin.operation->variable : nullptr;
}

}  // namespace ongrad
