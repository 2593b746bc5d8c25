#include "building/control_flow.h"

#include <algorithm>

#include "base/error.h"
#include "ops/registry.h"

namespace ongrad {
namespace {

bool may_agree(const DeclaredType& a, const DeclaredType& b) {
  return a.dtype == b.dtype && (!a.shape || !b.shape || may_equal(*a.shape, *b.shape));
}

DeclaredType common_type(Output a, Output b) { return {a.type().dtype, common_shape(a.type().shape, b.type().shape)}; }

std::optional<DType> dtype_of_output(const Argument& argument) {
  const auto* output = std::get_if<Output>(&argument);
  return output != nullptr && *output ? std::optional(output->type().dtype) : std::nullopt;
}

Output required_output(const Scope& scope, const Argument& argument, std::optional<DType> dtype,
                       std::string_view role) {
  const Output output = scope.output_of(argument, dtype, role);
  require(bool{output}, role, " is missing");
  return output;
}

}  // namespace

ControlFlow::ControlFlow(const Scope& scope, const std::string& kind, const std::vector<Argument>& inputs,
                         size_t state_count)
    : kind_(kind == "cond"   ? Kind::kCond
            : kind == "scan" ? Kind::kScan
                             : Kind::kWhileLoop),
      outer_(scope.naming(kind)),
      state_count_(kind_ == Kind::kWhileLoop ? inputs.size() : state_count) {
  require(kind_ != Kind::kWhileLoop || kind == "while_loop", "unknown control flow ", in_quotes(kind),
          "; expected 'cond', 'while_loop' or 'scan'");
  inner_ = outer_.sub_scope(outer_.op_name).with_op_name("");
  if (kind_ == Kind::kCond) {
    first_condition_ = condition_in(inputs);
  } else {
    require(inputs.size() > (kind_ == Kind::kScan ? state_count_ : 0), kind, " has no ",
            kind_ == Kind::kScan ? "rows to go through" : "values to carry");
    for (const Argument& input : inputs) inputs_.push_back(required_output(inner_, input, {}, "an initial value"));
  }
  block_.first = next_id();
  arguments_ = inputs_;
  if (kind_ != Kind::kScan) return;
  for (size_t i = 0; i < inputs_.size(); ++i) {
    DeclaredType type = inputs_[i].type();
    if (i >= state_count_ && type.shape) {
      require(!type.shape->empty(), "scan goes along the first axis, and ", in_quotes(inputs_[i].name()),
              " is a scalar");
      type.shape->erase(type.shape->begin());
    }
    arguments_[i] = argument_like(type);
  }
}

int ControlFlow::next_id() const { return static_cast<int>(outer_.builder->graph()->operations().size()); }

Output ControlFlow::argument_like(DeclaredType type) const {
  return inner_.with_op_name("argument").input({type.dtype, std::move(type.shape)});
}

Output ControlFlow::condition_in(const std::vector<Argument>& results) const {
  require(results.size() == 1, "the condition is ", results.size(), " tensors; expected one bool");
  const Output condition = required_output(inner_, results[0], {}, "the condition");
  const DeclaredType& type = condition.type();
  require(type.dtype == DType::kBool && (!type.shape || may_equal(*type.shape, Shape(type.shape->size(), 1))),
          "the condition is ", type, "; expected one bool");
  return type.shape == Shape() ? condition : inner_.add("Reshape", {condition, Tensor::of_ints({})}).output();
}

Outputs ControlFlow::carried(const std::vector<Argument>& results) const {
  require(kind_ == Kind::kScan ? results.size() >= state_count_ : results.size() == state_count_, "the body gives ",
          results.size(), " values; expected one for each of the ", state_count_, " that it carries");
  Outputs outputs;
  for (size_t i = 0; i < results.size(); ++i) {
    const bool is_state = i < state_count_;
    outputs.push_back(required_output(
        inner_, results[i], is_state ? std::optional(inputs_[i].type().dtype) : std::nullopt, "a result of the body"));
    if (!is_state) continue;
    require(may_agree(outputs[i].type(), inputs_[i].type()), "the body turns value ", i, " from ", inputs_[i].type(),
            " into ", outputs[i].type(), "; a carried value must keep its dtype and its shape");
  }
  return outputs;
}

Operation ControlFlow::node(std::string_view type) const {
  Operation operation;
  operation.type = type;
  operation.opset = kNewestOpset;
  operation.schema = operator_registry().find(type);
  operation.name = outer_.builder->unique_operation_name(outer_.prefix + outer_.op_name);
  operation.control_inputs = outer_.control_inputs;
  return operation;
}

Outputs ControlFlow::add(Operation operation) const {
  const Operation& added = outer_.builder->add(std::move(operation), {outer_.device});
  Outputs outputs;
  for (int i = 0; i < added.output_count(); ++i) outputs.push_back(added.output(i));
  return outputs;
}

std::optional<Outputs> ControlFlow::end_branch(const std::vector<Argument>& results) {
  require(!results.empty(), "a branch gives nothing; expected at least one tensor");
  if (blocks_done_ == 0) {
    first_results_.clear();
    for (const Argument& result : results) {
      const auto* tensor = std::get_if<Tensor>(&result);  // A number waits for the dtype of the other branch.
      first_results_.emplace_back(tensor != nullptr ? Argument(tensor->clone())
                                                    : required_output(inner_, result, {}, "a result"));
    }
    return std::nullopt;
  }
  require(results.size() == first_results_.size(), "the branches disagree: the first gives ", first_results_.size(),
          " tensors, and the second ", results.size());
  Block yes{block_.first};
  Block no{block_.first};
  Operation operation = node("If");
  for (size_t i = 0; i < results.size(); ++i) {
    const Output a =
        yes.results.emplace_back(required_output(inner_, first_results_[i], dtype_of_output(results[i]), "a result"));
    const Output b = no.results.emplace_back(required_output(inner_, results[i], a.type().dtype, "a result"));
    require(may_agree(a.type(), b.type()), "the branches disagree: result ", i, " is ", a.type(), " in the first, and ",
            b.type(), " in the second");
    operation.output_types.push_back(common_type(a, b));
  }
  const Graph& graph = *outer_.builder->graph();
  operation.inputs = {first_condition_};
  operation.attributes = {{"then_branch", subgraph_of(graph, yes, operation.name + "/then/", operation)},
                          {"else_branch", subgraph_of(graph, no, operation.name + "/else/", operation)}};
  return add(std::move(operation));
}

// A Loop wants its condition before the first turn, and again at the end of its body.
std::optional<Outputs> ControlFlow::end_loop_block(const std::vector<Argument>& results) {
  if (blocks_done_ == 1) {
    arguments_ = block_.results = carried(results);
    return std::nullopt;
  }
  const Output condition = condition_in(results);
  const Graph& graph = *outer_.builder->graph();
  if (blocks_done_ == 0) {
    require(std::none_of(graph.operations().begin() + block_.first, graph.operations().end(),
                         [](const Operation& each) { return each.variable != nullptr; }),
            "the condition is built twice, so it cannot make variables; make them before the loop");
    Block body{next_id(), {argument_like({DType::kInt64, Shape()}), argument_like({DType::kBool, Shape()})}};
    for (const Output input : inputs_) body.arguments.push_back(argument_like(input.type()));
    arguments_.assign(body.arguments.begin() + 2, body.arguments.end());
    block_ = std::move(body);
    first_condition_ = condition;
    return std::nullopt;
  }
  Operation operation = node("Loop");
  operation.inputs = {Output(), first_condition_};
  Block body = block_;
  for (size_t i = 0; i < inputs_.size(); ++i) {
    operation.inputs.push_back(inputs_[i]);
    operation.output_types.push_back(common_type(inputs_[i], body.results[i]));
  }
  body.results.insert(body.results.begin(), condition);
  operation.attributes = {{"body", subgraph_of(graph, body, operation.name + "/body/", operation)}};
  return add(std::move(operation));
}

Outputs ControlFlow::end_scan(const std::vector<Argument>& results) const {
  const Block body{block_.first, arguments_, carried(results)};
  require(!results.empty(), "the body gives nothing; expected a state or an output");
  const std::optional<Shape>& rows = inputs_[state_count_].type().shape;
  Operation operation = node("Scan");
  operation.inputs = inputs_;
  for (size_t i = 0; i < results.size(); ++i) {
    DeclaredType type = common_type(i < state_count_ ? inputs_[i] : body.results[i], body.results[i]);
    if (i >= state_count_ && type.shape) type.shape->insert(type.shape->begin(), rows ? rows->front() : kUnknownDim);
    operation.output_types.push_back(std::move(type));
  }
  operation.attributes = {{"body", subgraph_of(*outer_.builder->graph(), body, operation.name + "/body/", operation)},
                          {"num_scan_inputs", static_cast<int64_t>(inputs_.size() - state_count_)}};
  return add(std::move(operation));
}

std::optional<Outputs> ControlFlow::end_block(const std::vector<Argument>& results) {
  require(!has_ended_, "it has no more blocks to build");
  try {
    std::optional<Outputs> outputs = kind_ == Kind::kCond   ? end_branch(results)
                                     : kind_ == Kind::kScan ? end_scan(results)
                                                            : end_loop_block(results);
    ++blocks_done_;
    has_ended_ = outputs.has_value();
    return outputs;
  } catch (const Error& error) {
    throw error.within(outer_.op_name);
  }
}

}  // namespace ongrad
