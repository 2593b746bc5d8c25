#include "graph/tracer.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/options.h"
#include "graph/node.h"
#include "graph/schema.h"
#include "program/checks.h"
#include "program/elementwise.h"
#include "program/views.h"

namespace ongrad {

TrainingMode TrainingMode::from(Options& options) {
  TrainingMode mode{std::nullopt, options.get<bool>("dropout")};
  if (const auto setting = options.get<std::string>("batch_norm")) {
    require(setting == "live" || setting == "frozen", "batch_norm is ", in_quotes(*setting),
            "; expected 'live' or 'frozen'");
    mode.live_batch_norm = setting == "live";
  }
  return mode;
}

Value conform(Value value, const DeclaredType& expected, const std::string& subject) {
  const bool between_floats = is_float(value.dtype()) && is_float(expected.dtype);
  const bool between_integers = !is_float(value.dtype()) && !is_float(expected.dtype);
  const bool shape_fits = !expected.shape || may_equal(value.shape(), *expected.shape);
  if (!shape_fits || !(between_floats || between_integers)) {
    const bool only_batch_differs = !shape_fits && value.rank() > 1 && value.rank() == std::ssize(*expected.shape) &&
                                    may_equal(Shape(value.shape().begin() + 1, value.shape().end()),
                                              Shape(expected.shape->begin() + 1, expected.shape->end()));
    fail(ErrorCode::kInvalidArgument, subject, " is ", value.type(), "; expected ", expected,
         only_batch_differs ? " (the model fixes the size of the first axis)" : "");
  }
  const Program::Scope scope(value.program(), subject);
  return between_floats ? cast(value, expected.dtype) : exact_cast(value, expected.dtype, "the value");
}

Tracer::Tracer(const Graph& graph, Program& program, TrainingMode mode, Value random_key)
    : graph_(graph),
      program_(program),
      mode_(mode),
      random_key_(random_key ? random_key : program.scalar(DType::kUInt64, 0)),
      states_(graph.operations().size()) {}

void Tracer::feed(const Operation& input, Value value) {
  if (input.unsupported.empty()) states_[input.id].fed = conform(value, input.input_type, input.description());
}

void Tracer::watch(Output output) { states_[output.operation->id].watched.push_back(output.index); }

void Tracer::refuse_unsupported(const std::vector<bool>& needed) const {
  std::map<std::string, std::vector<const Operation*>> by_reason;
  for (const Operation& operation : graph_.operations()) {
    if (needed[operation.id] && !operation.unsupported.empty()) by_reason[operation.unsupported].push_back(&operation);
  }
  std::string message;
  for (const auto& [reason, operations] : by_reason) {
    const std::string others = operations.size() > 1 ? text_of(" and ", operations.size() - 1, " more") : "";
    message += text_of(message.empty() ? "" : "; ", operations.front()->description(), others, ": ", reason);
  }
  if (!message.empty()) fail(ErrorCode::kUnsupported, message);
}

Values Tracer::trace(const Outputs& outputs) {
  const std::vector<bool> needed = graph_.upstream_of(outputs);
  refuse_unsupported(needed);
  for (const Operation& operation : graph_.operations()) {
    State& state = states_[operation.id];
    if (!needed[operation.id] || !state.outputs.empty()) continue;
    const std::string description = operation.description();
    const Program::Scope scope(program_, description);
    try {
      state.outputs = lower(operation);
    } catch (const Error& error) {
      throw error.within(description);
    }
    for (const int index : state.watched) state.outputs[index] = ongrad::watch(state.outputs[index]);
  }
  Values values;
  for (const Output output : outputs) values.push_back(states_[output.operation->id].outputs[output.index]);
  return values;
}

Values Tracer::lower(const Operation& operation) {
  const State& state = states_[operation.id];
  if (operation.kind == Operation::Kind::kInput) {
    require(bool{state.fed}, "it was not fed");
    return {state.fed};
  }
  if (const VariablePtr& variable = operation.variable) {
    return {variable->is_constant && state.watched.empty() ? program_.fold(variable) : program_.read(variable)};
  }
  Values inputs;
  std::vector<DType> dtypes;
  for (const Output input : operation.inputs) {
    inputs.push_back(input ? states_[input.operation->id].outputs[input.index] : Value());
    dtypes.push_back(input ? inputs.back().dtype() : DType{});
  }
  operation.schema->check_structure(operation);
  operation.schema->check_dtypes(operation, dtypes);
  Node node(*this, operation, std::move(inputs));
  Values outputs = operation.schema->lower(node);
  outputs.resize(operation.output_count());
  for (int i = 0; i < operation.output_count(); ++i) require(outputs[i] || !node.has_output(i), "it has no output ", i);
  return outputs;
}

void Tracer::update_statistic(const VariablePtr& variable, const std::function<Value(Value)>& update) {
  auto entry = std::ranges::find(statistics_, variable, &Assignment::variable);
  if (entry == statistics_.end()) entry = statistics_.insert(entry, {variable, program_.read(variable)});
  entry->value = update(entry->value);
}

}  // namespace ongrad
