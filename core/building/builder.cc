#include "building/builder.h"

#include <algorithm>

#include "base/error.h"
#include "building/type_inference.h"
#include "ops/registry.h"
#include "plan/devices.h"
#include "primitives/checks.h"

namespace ongrad {
namespace {

void check_name(const std::string& name) {
  require(name.find(':') == std::string::npos, "the name ", in_quotes(name),
          " has a colon, which stands before an output's index");
}

/// The dtype of an Output under the same type rule, or else the only one allowed.
std::optional<DType> dtype_for_constant(const Schema& schema, const std::vector<Argument>& inputs,
                                        const ArgumentSchema& slot) {
  for (size_t i = 0; i < inputs.size() && !slot.type.name.empty(); ++i) {
    const auto* output = std::get_if<Output>(&inputs[i]);
    const ArgumentSchema* other = schema.input_at(i, newest_opset(schema.domain));
    if (output != nullptr && *output && other != nullptr && other->type.name == slot.type.name)
      return output->type().dtype;
  }
  const std::vector<DType> allowed = slot.type.dtypes();
  return allowed.size() == 1 ? std::optional(allowed[0]) : std::nullopt;
}

/// Callers need not know that a whole number is a float here, or which kind of list an empty one is.
void widen_attributes(Operation& operation) {
  for (Attribute& attribute : operation.attributes) {
    const AttributeSchema* expected = operation.schema->attribute(attribute.name, operation.opset);
    if (expected == nullptr) continue;
    const auto* integer = std::get_if<int64_t>(&attribute.value);
    const auto* integers = std::get_if<Ints>(&attribute.value);
    if (integer != nullptr && expected->type == AttributeType::kFloat) {
      attribute.value = static_cast<float>(*integer);
    } else if (integers != nullptr && expected->type == AttributeType::kFloats) {
      attribute.value = Floats(integers->begin(), integers->end());
    } else if (integers != nullptr && integers->empty() && expected->type == AttributeType::kStrings) {
      attribute.value = Strings();
    }
  }
}

void name_captures_as_in_a_file(Operation& operation, const Builder& builder) {
  const auto rename = [&](std::string& name) { name = builder.output_named(name).name(); };
  for (Attribute& attribute : operation.attributes) {
    if (auto* name = std::get_if<std::string>(&attribute.value)) rename(*name);
    if (auto* names = std::get_if<Strings>(&attribute.value)) std::ranges::for_each(*names, rename);
  }
}

/// An optimizer leaves them alone from then on, or its write would replace the node's.
void mark_statistics(const Operation& operation, Builder& builder) {
  const auto* is_live = find_attribute<int64_t>(operation.attributes, "training_mode");
  for (size_t i = 0; is_live != nullptr && *is_live != 0 && i < operation.inputs.size(); ++i) {
    const Output stored = origin_of(operation.inputs[i]);
    if (use_of(operation, i) != Use::kStatistic || !stored.operation->variable) continue;
    Builder::Details& details = builder.details(*stored.operation);
    builder.on_failure([&builder, stored, before = details] { builder.details(*stored.operation) = before; });
    details.is_trainable = false;
    details.is_statistic = true;
  }
}

Operation source(const Scope& scope, Operation::Kind kind, const std::string& type, DeclaredType declared) {
  if (!kAnyType.allows(declared.dtype)) fail_unsupported(declared.dtype);
  if (declared.shape) element_count(*declared.shape);  // Refuses negative dimensions.
  Operation operation;
  operation.kind = kind;
  operation.type = type;
  operation.name = scope.builder->unique_operation_name(scope.prefix + scope.naming(type).op_name);
  operation.output_types = {std::move(declared)};
  return operation;
}

}  // namespace

void Builder::require_own(const Operation& operation, std::string_view role) const {
  const auto& operations = graph_->operations();
  require(operation.id < std::ssize(operations) && &operations[operation.id] == &operation, role,
          " belongs to another graph");
}

Output Builder::output_named(const std::string& name) const {
  const bool is_first = name.ends_with(":0") && std::ranges::count(name, ':') == 1;
  const Output output = graph_->find(is_first ? name.substr(0, name.size() - 2) : name);
  if (!output) fail(ErrorCode::kUnknownName, "the graph has no output ", in_quotes(name));
  return output;
}

std::pair<std::string, int> Builder::first_free(const Names& names, const std::string& name) {
  const auto taken = names.find(name);
  std::pair<std::string, int> free{name, taken != names.end() ? taken->second : 0};
  while (names.contains(free.first)) free.first = text_of(name, "_", ++free.second);
  return free;
}

std::string Builder::claim(Names& names, const std::string& name) {
  std::string free;
  int suffix = 0;
  std::tie(free, suffix) = first_free(names, name);
  if (const auto taken = names.find(name); taken != names.end()) {
    on_failure([&last = taken->second, before = taken->second] { last = before; });
    taken->second = suffix;
  }
  on_failure([&names, free] { names.erase(free); });
  names.emplace(free, 0);
  return free;
}

const Operation& Builder::add(Operation operation, Details details) {
  operation.output_names.assign(operation.output_types.size(), operation.name);
  for (size_t i = 1; i < operation.output_names.size(); ++i) operation.output_names[i] += text_of(":", i);
  details_.push_back(std::move(details));
  return graph_->add(std::move(operation));
}

void Builder::roll_back(size_t count) {
  for (; !undo_.empty(); undo_.pop_back()) undo_.back()();
  graph_->truncate(count);
  details_.resize(count);
}

Scope Scope::sub_scope(const std::string& name) const {
  check_name(name);
  Scope inner = *this;
  if (!name.empty()) inner.prefix = builder->unique_scope_name(prefix + name) + "/";
  return inner;
}

Scope Scope::with_op_name(const std::string& name) const {
  check_name(name);
  Scope changed = *this;
  changed.op_name = name;
  return changed;
}

Scope Scope::with_device(const std::string& name) const {
  const bool is_cpu = name.empty() || name.find("cpu") != std::string::npos || name.find("CPU") != std::string::npos;
  if (!is_cpu && &device_backend() == &default_backend())
    fail(ErrorCode::kUnsupported, "the device ", in_quotes(name),
         " is not in use: Ongrad runs on the CPU until set_device chooses a GPU");
  Scope changed = *this;
  changed.device = name;
  return changed;
}

Scope Scope::with_control_inputs(const Operations& more) const {
  Scope changed = *this;
  for (const Operation* operation : more) {
    builder->require_own(*operation, "a control dependency");
    if (std::ranges::count(changed.control_inputs, operation) == 0) changed.control_inputs.push_back(operation);
  }
  return changed;
}

const Operation& Scope::add(std::string_view type, const std::vector<Argument>& inputs, Attributes attributes) const {
  const size_t dot = type.rfind('.');
  const std::shared_ptr<const Schema> schema =
      dot == std::string_view::npos ? find_schema(type, {}) : find_schema(type.substr(dot + 1), type.substr(0, dot));
  if (!schema) fail(ErrorCode::kUnknownName, "there is no operator ", in_quotes(type));
  if (!schema->is_buildable) fail(ErrorCode::kUnsupported, type, " can only come from a file");
  return add(schema, inputs, std::move(attributes));
}

const Operation& Scope::add(const std::shared_ptr<const Schema>& schema, const std::vector<Argument>& inputs,
                            Attributes attributes) const {
  Operation operation;
  operation.type = schema->name;
  operation.domain = schema->domain;
  operation.opset = newest_opset(schema->domain);
  operation.schema = schema;
  operation.name = builder->unique_operation_name(prefix + naming(operation.type).op_name);
  operation.attributes = std::move(attributes);
  operation.control_inputs = control_inputs;
  operation.follows_run = is_in_layer;
  widen_attributes(operation);
  try {
    for (size_t i = 0; i < inputs.size(); ++i) {
      const ArgumentSchema* slot = schema->input_at(i, operation.opset);
      require(slot != nullptr, inputs.size(), " inputs are too many");
      const Scope constants{builder, operation.name + "/", std::string(slot->name)};
      const bool is_constant = std::holds_alternative<Tensor>(inputs[i]);
      const Output input =
          constants.output_of(inputs[i], is_constant ? dtype_for_constant(*schema, inputs, *slot) : std::nullopt,
                              text_of("input ", slot->name));
      operation.inputs.push_back(input);
    }
    while (!operation.inputs.empty() && !operation.inputs.back()) operation.inputs.pop_back();
    for (const std::string& name : captured_names(operation)) operation.captures.push_back(builder->output_named(name));
    if (!operation.captures.empty()) name_captures_as_in_a_file(operation, *builder);
    infer_output_types(operation);
  } catch (const Error& error) {
    throw error.within(operation.description());
  }
  mark_statistics(operation, *builder);
  return builder->add(std::move(operation), {device});
}

Output Scope::input(DeclaredType type) const {
  return builder->add(source(*this, Operation::Kind::kInput, "Input", std::move(type)), {device}).output();
}

Output Scope::constant(const Tensor& value) const { return add("Constant", {}, {{"value", value.clone()}}).output(); }

Output Scope::variable(const Tensor& initial, bool is_trainable) const {
  require(!is_half(initial.dtype()), "a variable cannot be ", initial.dtype(),
          ", which would lose small updates; use float32 and a Cast");
  require(!is_trainable || is_float(initial.dtype()), "a trainable variable must be a float, not ", initial.dtype());
  Operation operation = source(*this, Operation::Kind::kInitializer, "Variable", {initial.dtype(), initial.shape()});
  operation.variable = std::make_shared<Variable>(operation.name, initial.clone());
  return builder->add(std::move(operation), {device, is_trainable}).output();
}

Output Scope::output_of(const Argument& argument, std::optional<DType> dtype, std::string_view role) const {
  if (const auto* output = std::get_if<Output>(&argument)) {
    if (*output) builder->require_own(*output->operation, role);
    return *output;
  }
  try {
    const auto& tensor = std::get<Tensor>(argument);
    return constant(dtype ? converted(tensor, *dtype) : tensor);
  } catch (const Error& error) {
    throw error.within(role);
  }
}

}  // namespace ongrad
