#include "building/variables.h"

#include <algorithm>

#include "base/error.h"
#include "ops/registry.h"
#include "primitives/assembly.h"
#include "primitives/checks.h"
#include "program/evaluator.h"
#include "program/program.h"

namespace ongrad {
namespace {

Outputs required_parts(Builder& builder, Output variable) {
  builder.require_own(*variable.operation, "the variable");
  Outputs parts = parts_of(variable);
  require(!parts.empty(), variable.operation->description(), " is not a variable");
  return parts;
}

int64_t partition_axis(Output variable) { return *find_attribute<int64_t>(variable.operation->attributes, "axis"); }

Ints sizes_along(const Outputs& parts, int64_t axis) {
  Ints sizes;
  for (const Output part : parts) sizes.push_back(part.type().shape.value()[axis]);
  return sizes;
}

std::vector<Tensor> cut(const Tensor& whole, const Ints& sizes, int64_t axis) {
  Program program;
  std::vector<Tensor> pieces;
  int64_t start = 0;
  for (const int64_t size : sizes) {
    const Region region = Region::along(whole.shape(), axis, std::exchange(start, start + size), size);
    pieces.push_back(program.evaluator().evaluate(slice(program.constant(whole), region)));
  }
  return pieces;
}

Output assign_each(const Scope& scope, const Scope& inner, std::string_view type, Output variable,
                   const std::vector<Argument>& values) {
  std::vector<Argument> results;
  for (const Output part : parts_of(variable)) results.emplace_back(assign(inner, type, part, values[results.size()]));
  return scope.naming(std::string(type)).add("Concat", results, {{"axis", partition_axis(variable)}}).output();
}

Scope inside_assignment(const Scope& scope, std::string_view type) {
  return scope.sub_scope(scope.naming(std::string(type)).op_name).with_op_name("");
}

}  // namespace

Output partitioned_variable(const Scope& scope, const Tensor& initial, int64_t count, int64_t axis, bool is_trainable) {
  require(count >= 1, "the number of parts is ", count, "; expected at least 1");
  std::vector<Tensor> pieces{initial};
  if (!initial.shape().empty()) {
    axis = normalize_axis(axis, std::ssize(initial.shape()));
    const int64_t extent = initial.shape()[axis];
    Ints sizes(std::clamp<int64_t>(extent, 1, count));
    for (int64_t i = 0; i < std::ssize(sizes); ++i)
      sizes[i] = extent / std::ssize(sizes) + (i < extent % std::ssize(sizes) ? 1 : 0);
    pieces = cut(initial, sizes, axis);
  }
  const Scope outer{scope.builder, scope.prefix, scope.naming("Variable").op_name, scope.device};
  const Scope inner = outer.sub_scope(outer.op_name);
  std::vector<Argument> parts;
  for (const Tensor& piece : pieces)
    parts.emplace_back(inner.with_op_name(text_of("part_", parts.size())).variable(piece, is_trainable));
  const auto join = std::make_shared<Schema>(*operator_registry().find(parts.size() == 1 ? "Identity" : "Concat"));
  join->joins_parts = true;
  return outer.add(join, parts, parts.size() == 1 ? Attributes() : Attributes{{"axis", axis}}).output();
}

Outputs parts_of(Output tensor) {
  if (tensor.operation->variable) return {tensor};
  return is_partitioned(*tensor.operation) ? tensor.operation->inputs : Outputs();
}

Outputs trainable_variables(Builder& builder) {
  Outputs variables;
  for (const Operation& operation : builder.graph()->operations()) {
    if (builder.details(operation).is_trainable) variables.push_back(operation.output());
  }
  return variables;
}

Output assign(const Scope& scope, std::string_view type, Output variable, const Argument& value) {
  require(type == "Assign" || type == "AssignAdd" || type == "AssignSub", in_quotes(type), " is not an assignment");
  const Outputs parts = required_parts(*scope.builder, variable);
  if (parts.size() == 1) return scope.add(type, {parts[0], value}).output();
  const Scope inner = inside_assignment(scope, type);
  const int64_t axis = partition_axis(variable);
  Output whole = inner.output_of(value, variable.type().dtype, "the value");
  if (type != "Assign") whole = inner.add("Expand", {whole, Tensor::of_ints(variable.type().shape.value())}).output();
  const Operation& pieces = inner.add("Split", {whole, Tensor::of_ints(sizes_along(parts, axis))}, {{"axis", axis}});
  std::vector<Argument> values;
  for (int i = 0; i < pieces.output_count(); ++i) values.emplace_back(pieces.output(i));
  return assign_each(scope, inner, type, variable, values);
}

Output assign_parts(const Scope& scope, std::string_view type, Output variable, const std::vector<Argument>& values) {
  const size_t count = required_parts(*scope.builder, variable).size();
  require(values.size() == count, "there are ", values.size(), " values for the ", count, " parts of ",
          in_quotes(variable.name()));
  if (count == 1) return assign(scope, type, variable, values[0]);
  return assign_each(scope, inside_assignment(scope, type), type, variable, values);
}

void set_constraint(Builder& builder, Output variable, Output constrained) {
  builder.require_own(*constrained.operation, "the constraint");
  require(required_parts(builder, variable) == Outputs{variable},
          "a constraint belongs to one part, not to a partitioned variable");
  const DeclaredType& type = constrained.type();
  require(type.dtype == variable.type().dtype && (!type.shape || may_equal(*type.shape, variable.type().shape.value())),
          "the constraint gives ", type, "; expected ", variable.type());
  builder.details(*variable.operation).constraint = constrained;
}

Tensor read_variable(Builder& builder, Output variable) {
  const Outputs parts = required_parts(builder, variable);
  if (parts.size() == 1) return parts[0].operation->variable->read().clone();
  Program program;
  Values values;
  for (const Output part : parts) values.push_back(program.read(part.operation->variable));
  return program.evaluator().evaluate(concat(values, partition_axis(variable)));
}

void write_variable(Builder& builder, Output variable, const Tensor& value) {
  const Outputs parts = required_parts(builder, variable);
  require(value.shape() == variable.type().shape, "cannot assign ", value.type(), " to ", in_quotes(variable.name()),
          ", which is ", variable.type());
  const Tensor whole = converted(value, variable.type().dtype);
  const int64_t axis = parts.size() == 1 ? 0 : partition_axis(variable);
  const std::vector<Tensor> pieces =
      parts.size() == 1 ? std::vector{whole} : cut(whole, sizes_along(parts, axis), axis);
  for (size_t i = 0; i < parts.size(); ++i) parts[i].operation->variable->write(pieces[i]);
}

}  // namespace ongrad
