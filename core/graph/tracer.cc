#include "graph/tracer.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/limits.h"
#include "base/random.h"
#include "graph/quantized_gradient.h"
#include "graph/schema.h"
#include "primitives/checks.h"
#include "primitives/differentiate.h"
#include "primitives/elementwise.h"
#include "primitives/idioms.h"
#include "primitives/narrowing.h"
#include "primitives/packing.h"
#include "primitives/views.h"
#include "program/leaves.h"

namespace ongrad {
namespace {

Value with_own_gradient(Value value) {
  return value && is_float(value.dtype()) ? narrowed(watch(widened(value)), value.dtype()) : value;
}

Value detached(Value value) {
  return value && is_float(value.dtype()) ? narrowed(stop_gradient(widened(value)), value.dtype()) : value;
}

/// The rows that a Gather found, with no gradient for those of the padding.
Value without_padding_gradient(Value rows, Value indices, int64_t padding_row) {
  if (!is_float(rows.dtype()) || rows.rank() != indices.rank() + 1) return rows;
  const Value is_padding = unsqueeze(equal(indices, static_cast<double>(padding_row)), {indices.rank()});
  const Value wide = widened(rows);
  return narrowed(with_gradient_of(wide, select(is_padding, 0, wide)), rows.dtype());
}

}  // namespace

Value derived(Value parameter, Derivation derivation, const Shape& shape) {
  if (derivation == Derivation::kTranspose) return swap_last_axes(parameter);
  if (derivation == Derivation::kRepeatRows) return broadcast_to(parameter, shape);
  return derivation == Derivation::kExp ? exp(parameter) : -exp(parameter);
}

bool is_true(Value condition) {
  require(condition.dtype() == DType::kBool && element_count(condition.shape()) == 1, "the condition is ",
          condition.type(), "; expected one bool");
  return concrete(condition).number_at(0) != 0;
}

Value conform(Value value, const DeclaredType& expected, const std::string& subject) {
  const bool between_floats = is_float(value.dtype()) && is_float(expected.dtype);
  const bool between_integers = !is_float(value.dtype()) && !is_float(expected.dtype) &&
                                (value.dtype() == DType::kString) == (expected.dtype == DType::kString);
  const bool shape_fits = !expected.shape || may_equal(value.shape(), *expected.shape);
  if (!shape_fits || !(between_floats || between_integers)) {
    const bool only_batch_differs = !shape_fits && value.rank() > 1 && value.rank() == std::ssize(*expected.shape) &&
                                    may_equal(Shape(value.shape().begin() + 1, value.shape().end()),
                                              Shape(expected.shape->begin() + 1, expected.shape->end()));
    fail(ErrorCode::kInvalidArgument, subject, " is ", value.type(), "; expected ", expected,
         only_batch_differs ? " (the model fixes the size of the first axis)" : "");
  }
  const Program::Scope scope(value.program(), subject);
  return between_floats ? narrowed(cast(value, computing_dtype(expected.dtype)), expected.dtype)
                        : exact_cast(value, expected.dtype, "the value");
}

Values lower_node(Program& program, Tracer* tracer, const Operation& operation, Values inputs) {
  Node node(program, tracer, operation, std::move(inputs));
  Values outputs = operation.schema->lower(node);
  outputs.resize(operation.output_count());
  for (int i = 0; i < operation.output_count(); ++i) {
    require(outputs[i] || !node.has_output(i), "it has no output ", i);
    if (outputs[i] && tracer != nullptr) outputs[i] = with_idiom_found(outputs[i]);
    if (outputs[i] && outputs[i].dtype() == DType::kFloat32 && is_half(node.output_dtype(i)))
      outputs[i] = narrowed(outputs[i], node.output_dtype(i));
  }
  if (tracer != nullptr) pass_gradient_through_levels(node, outputs);
  return outputs;
}

Tracer::Tracer(const Graph& graph, Program& program, TrainingMode mode, Value random_key)
    : graph_(graph),
      program_(program),
      mode_(mode),
      random_key_(random_key ? random_key : program.scalar(DType::kUInt64, 0)),
      states_(graph.operations().size()) {
  for (const Operation& operation : graph.operations()) {
    if (!operation.schema || operation.schema->captures == nullptr) continue;
    for (const Output capture : operation.captures) watch(capture);
  }
}

void Tracer::give(Output tensor, Value value) {
  Values& outputs = states_[tensor.operation->id].outputs;
  outputs.resize(tensor.operation->output_count());
  outputs[tensor.index] = value;
  given_.push_back(tensor);
}

void Tracer::feed(Output tensor, Value value) {
  const Operation& operation = *tensor.operation;
  if (!operation.unsupported.empty()) return;                    // Tracing reports it.
  if (!is_supported(value.dtype())) return give(tensor, value);  // Whoever made the container has checked its items.
  const VariablePtr& stored = operation.variable;
  const DeclaredType expected = stored ? DeclaredType{stored->dtype, stored->shape()} : tensor.type();
  give(tensor, with_own_gradient(conform(value, expected, operation.description())));
}

void Tracer::watch(Output tensor) {
  std::vector<int>& watched = states_[tensor.operation->id].watched;
  if (std::ranges::find(watched, tensor.index) == watched.end()) watched.push_back(tensor.index);
}

Value Tracer::value_of(Output tensor) const { return states_[tensor.operation->id].outputs[tensor.index]; }

void Tracer::refuse_unsupported(const std::vector<bool>& needed) const {
  std::map<std::string, std::vector<const Operation*>> by_reason;
  for (const Operation& operation : graph_.operations()) {
    if (!needed[operation.id]) continue;
    visit_nested(operation, [&](const Operation& each) {
      if (!each.unsupported.empty()) by_reason[each.unsupported].push_back(&each);
    });
  }
  std::string message;
  for (const auto& [reason, operations] : by_reason) {
    const std::string others = operations.size() > 1 ? text_of(" and ", operations.size() - 1, " more") : "";
    message += text_of(message.empty() ? "" : "; ", operations.front()->description(), others, ": ", reason);
  }
  if (!message.empty()) fail(ErrorCode::kUnsupported, message);
}

Values Tracer::trace(const Outputs& outputs, const Operations& targets) {
  const std::vector<bool> needed = graph_.upstream_of(outputs, targets, given_, false);
  if (outer_ == nullptr) refuse_unsupported(needed);
  for (const Operation& operation : graph_.operations()) {
    if (needed[operation.id] && !states_[operation.id].is_traced) trace_operation(operation);
  }
  Values values;
  for (const Output output : outputs) values.push_back(value_of(output));
  return values;
}

Values Tracer::call(const Operation& caller, const Subgraph& subgraph, const Values& inputs, uint64_t iteration) {
  require(inputs.size() == subgraph.inputs.size(), "its subgraph has ", subgraph.inputs.size(), " inputs; expected ",
          inputs.size());
  Tracer inner(subgraph.graph, program_, mode_, random_key_);
  inner.outer_ = this;
  inner.caller_ = &caller;
  inner.call_path_ = random_bits(call_path_ + caller.id, iteration);
  for (size_t i = 0; i < inputs.size(); ++i) inner.give(subgraph.inputs[i], inputs[i]);
  return inner.trace(subgraph.outputs);
}

void Tracer::unroll(int64_t iterations) {
  if (outer_ != nullptr) return outer_->unroll(iterations);
  iterations_ += std::clamp<int64_t>(iterations, 0, INT64_MAX - iterations_);
  require_within(Limit::kIterations, iterations_, "the iterations of the model's loops");
}

void Tracer::trace_operation(const Operation& operation) {
  const std::string description = operation.description();
  const Program::Scope scope(program_, description);
  State& state = states_[operation.id];
  Values outputs;
  try {
    outputs = lower(operation);
  } catch (const Error& error) {
    throw error.within(description);
  }
  for (const int index : state.watched) outputs[index] = with_own_gradient(outputs[index]);
  for (size_t i = 0; i < state.outputs.size(); ++i) {
    if (state.outputs[i]) outputs[i] = state.outputs[i];
  }
  state.outputs = std::move(outputs);
  state.is_traced = true;
}

Value Tracer::input_of(const Operation& reader, Output input) {
  if (!input) return {};
  const Operation& source = *input.operation;
  Value written;
  if (source.variable) written = writes_.visible(reader, source.variable);
  if (is_partitioned(source)) written = rejoined(reader, source);
  return written ? written : value_of(input);
}

Value Tracer::rejoined(const Operation& reader, const Operation& join) {
  const auto is_written = [&](Output part) { return bool{writes_.visible(reader, part.operation->variable)}; };
  if (std::ranges::none_of(join.inputs, is_written)) return {};
  Values parts;
  for (const Output part : join.inputs) {
    parts.push_back(is_written(part) || states_[part.operation->id].is_traced
                        ? input_of(reader, part)
                        : program_.read(part.operation->variable));
  }
  return states_[join.id].rejoined.emplace_back(ongrad::watch(lower_node(program_, this, join, parts).front()));
}

Values Tracer::versions_of(Output tensor) const {
  const Operation& source = *tensor.operation;
  Values versions = source.variable ? writes_.versions(source.variable) : states_[source.id].rejoined;
  versions.push_back(widened(value_of(tensor)));
  return versions;
}

Values Tracer::lower(const Operation& operation) {
  const State& state = states_[operation.id];
  if (operation.stands_for) return {outer_->input_of(*caller_, operation.stands_for)};
  if (operation.kind == Operation::Kind::kInput) {
    require(!state.outputs.empty(), "it was not fed; expected ", operation.output().type());
    return state.outputs;
  }
  if (operation.variable) return {narrowed(lower_stored(operation), operation.variable->dtype)};
  if (operation.is_flat_if) return lower_flat_if(operation);
  writes_.begin(operation);
  Values inputs;
  for (const Output input : operation.inputs) inputs.push_back(input_of(operation, input));
  if (const Value integers = frozen_integers(operation)) {
    inputs[0] = integers;
    return lower_node(program_, this, *operation.on_integers, inputs);
  }
  const SourceMarks& marks = operation.marks;
  for (const int64_t index : marks.detached_inputs) {
    if (index < std::ssize(inputs)) inputs[index] = detached(inputs[index]);
  }
  Values outputs = lower_node(program_, this, operation, inputs);
  if (marks.input_without_dropout && mode_.dropout == false) outputs[0] = inputs[*marks.input_without_dropout];
  if (marks.padding_row && !mode_.trains_padding)
    outputs[0] = without_padding_gradient(outputs[0], inputs[1], *marks.padding_row);
  return outputs;
}

Values Tracer::lower_flat_if(const Operation& operation) {
  const auto first =
      operation.inputs.begin() + 1 + (is_true(value_of(operation.inputs[0])) ? 0 : operation.output_count());
  return trace({first, first + operation.output_count()});
}

Value Tracer::lower_stored(const Operation& operation) {
  const VariablePtr& variable = operation.variable;
  if (operation.follows_another()) {
    program_.depend_on(variable);  // so that the program is stale once the tensor stands alone
    return derived(widened(value_of(operation.captures[0])), operation.derivation, variable->shape());
  }
  if (!states_[operation.id].watched.empty()) return program_.read(variable);
  if (variable->is_compact() && is_packed(variable->read())) {
    program_.depend_on(variable);
    return unpacked_constant(program_, variable->read());
  }
  return variable->is_constant ? program_.fold(variable) : program_.read(variable);
}

Value Tracer::frozen_integers(const Operation& operation) {
  if (!operation.on_integers) return {};
  for (const Output input : operation.inputs) {
    const Value value = input ? value_of(input) : Value();
    const bool is_as_stored = !input || (input.operation->variable && input.operation->variable->version() == 0 &&
                                         (value.is_static() || made_by<Read>(value) != nullptr));
    if (!is_as_stored) return {};
    if (input) program_.depend_on(input.operation->variable);
  }
  const Tensor integers = operation.inputs[0].operation->variable->read().compact();
  return !integers             ? Value()
         : is_packed(integers) ? unpacked_constant(program_, integers)
                               : program_.constant(integers);
}

Value Tracer::trace_with(const Operation& reader, Output output, const Outputs& tensors, const Values& values) const {
  Tracer inner(graph_, program_, mode_, random_key_);
  inner.outer_ = outer_;
  inner.caller_ = caller_;
  inner.call_path_ = call_path_;
  for (const Output tensor : given_) inner.give(tensor, value_of(tensor));
  for (const Operation& stored : graph_.operations()) {
    const Value written = stored.variable ? writes_.visible(reader, stored.variable) : Value();
    if (written) inner.give(stored.output(), written);
  }
  for (size_t i = 0; i < tensors.size(); ++i) inner.give(tensors[i], values[i]);
  return widened(inner.trace({output}).front());
}

Values Tracer::differentiate(Output y, const Outputs& xs, const Outputs& zs) const {
  // A variable that was written in this run has a value for each write, and their gradients add up.
  Values sources;
  std::vector<size_t> owners;
  for (size_t i = 0; i < xs.size(); ++i) {
    const Values versions = versions_of(xs[i]);
    sources.insert(sources.end(), versions.begin(), versions.end());
    owners.resize(sources.size(), i);
  }
  Values stops = sources;
  for (const Output z : zs) std::ranges::copy(versions_of(z), std::back_inserter(stops));
  const Value target = widened(value_of(y));
  const Values found = gradients({target}, {full(program_, target.type(), 1)}, sources, stops);
  Values totals(xs.size());
  for (size_t i = 0; i < found.size(); ++i) {
    if (found[i]) totals[owners[i]] = totals[owners[i]] ? totals[owners[i]] + found[i] : found[i];
  }
  return totals;
}

Value Tracer::latest(const Operation& writer, const VariablePtr& variable) const {
  const Value written = writes_.latest(writer, variable);
  return written ? written : program_.read(variable);
}

void Tracer::write(const Operation& writer, const VariablePtr& variable, Value value) {
  require(value.type() == variable->type(), "cannot assign ", value.type(), " to ", in_quotes(variable->name),
          ", which is ", variable->type());
  writes_.record(writer, variable, ongrad::watch(stop_gradient(value)));
}

void Tracer::update_statistic(const VariablePtr& variable, const std::function<Value(Value)>& update) {
  if (outer_ != nullptr) return outer_->update_statistic(variable, update);
  statistics_.has_computed_one |= !variable;
  if (!variable) return;
  std::vector<Assignment>& updates = statistics_.updates;
  auto entry = std::ranges::find(updates, variable, &Assignment::variable);
  if (entry == updates.end()) entry = updates.insert(entry, {variable, program_.read(variable)});
  entry->value = update(entry->value);
}

}  // namespace ongrad
