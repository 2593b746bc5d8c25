#include "graph/schema.h"

#include <algorithm>
#include <bit>

#include "base/error.h"
#include "base/limits.h"

namespace ongrad {
namespace {

const ArgumentSchema* argument_at(const std::vector<ArgumentSchema>& arguments, size_t index, int opset) {
  for (const ArgumentSchema& argument : arguments) {
    if (!argument.opsets.contains(opset)) continue;
    if (index-- == 0 || argument.arity == Arity::kVariadic) return &argument;
  }
  return nullptr;
}

}  // namespace

std::vector<DType> TypeRule::dtypes() const {
  std::vector<DType> all;
  for (int code = 0; code < 32; ++code) {
    if (allows(DType{code}) && !is_sub_byte(DType{code})) all.push_back(DType{code});
  }
  return all;
}

std::string TypeRule::text() const {
  std::string names;
  for (const DType dtype : dtypes()) names += text_of(names.empty() ? "" : " or ", dtype);
  return names;
}

const ArgumentSchema* Schema::input_at(size_t index, int opset) const { return argument_at(inputs, index, opset); }

const ArgumentSchema* Schema::output_at(size_t index, int opset) const { return argument_at(outputs, index, opset); }

const AttributeSchema* Schema::attribute(std::string_view attribute_name, int opset) const {
  const auto found = std::ranges::find_if(attributes, [&](const AttributeSchema& candidate) {
    return candidate.name == attribute_name && candidate.opsets.contains(opset);
  });
  return found != attributes.end() ? &*found : nullptr;
}

void Schema::check_inputs_and_attributes(const Operation& operation) const {
  const int opset = operation.opset;
  const size_t given = operation.inputs.size();
  require(given == 0 || input_at(given - 1, opset) != nullptr, given, " inputs are too many at opset ", opset);
  for (size_t i = 0; const ArgumentSchema* input = input_at(i, opset); ++i) {
    if (i >= given && i > 0 && input == input_at(i - 1, opset)) break;  // past the last of a variadic input
    require(input->arity == Arity::kOptional || input->may_be_empty || (i < given && operation.inputs[i]), "input ",
            input->name, " is missing");
  }
  for (const Attribute& actual : operation.attributes) {
    const AttributeSchema* expected = attribute(actual.name, opset);
    if (takes_any_attribute) continue;
    if (actual.name == "consumed_inputs" && opset < 6) continue;  // a hint on memory, which most operators once had
    if (expected == nullptr)
      fail(ErrorCode::kInvalidArgument, "there is no attribute ", in_quotes(actual.name), " at opset ", opset);
    require(expected->type == type_of(actual.value), "attribute ", actual.name, " is of type ",
            name_of(type_of(actual.value)), "; expected ", name_of(expected->type));
  }
  for (const AttributeSchema& expected : attributes) {
    const bool is_needed = expected.is_required && expected.opsets.contains(opset);
    require(!is_needed || find_attribute(operation.attributes, expected.name) != nullptr, "attribute ", expected.name,
            " is missing");
  }
}

DType Schema::output_dtype(const Operation& operation, size_t index, const std::vector<DType>& input_dtypes) const {
  const TypeRule& rule = output_at(index, operation.opset)->type;
  const auto* code = index == 0 ? std::get_if<int64_t>(attribute_or_default(operation, dtype_attribute)) : nullptr;
  if (code != nullptr && *code != 0) {
    const DType dtype{static_cast<int32_t>(std::clamp<int64_t>(*code, -1, INT32_MAX))};
    if (!is_supported(dtype)) fail_unsupported(dtype);
    require(rule.allows(dtype), "attribute ", dtype_attribute, " is ", dtype, "; expected ", rule.text());
    return dtype;
  }
  for (size_t i = 0; i < input_dtypes.size() && !rule.name.empty(); ++i) {
    if (operation.inputs[i] && input_at(i, operation.opset)->type.name == rule.name) return input_dtypes[i];
  }
  return DType{std::countr_zero(rule.allowed)};
}

void Schema::check_outputs(const Operation& operation) const {
  const size_t produced = operation.output_names.size();
  require(produced == 0 ? outputs.empty() : output_at(produced - 1, operation.opset) != nullptr, "it cannot have ",
          produced, " outputs");
}

size_t AttributeSchema::choice_of(const std::string& value) const {
  const auto found = std::ranges::find(choices, value);
  if (found != choices.end()) return found - choices.begin();
  fail(ErrorCode::kInvalidArgument, name, " is ", in_quotes(value), "; expected one of ",
       quoted_list({choices.begin(), choices.end()}));
}

void Schema::check_attribute_values(const Operation& operation) const {
  for (const auto& [attribute_name, value] : operation.attributes) {
    const AttributeSchema* declared = attribute(attribute_name, operation.opset);
    if (declared != nullptr && !declared->choices.empty()) declared->choice_of(std::get<std::string>(value));
  }
  if (check_support != nullptr) check_support(operation);
}

void Schema::check_dtypes(const Operation& operation, const std::vector<DType>& input_dtypes) const {
  std::vector<std::pair<const ArgumentSchema*, DType>> first_of_rule;
  for (size_t i = 0; i < input_dtypes.size(); ++i) {
    if (!operation.inputs[i]) continue;
    const ArgumentSchema& input = *input_at(i, operation.opset);
    const DType dtype = input_dtypes[i];
    if (!input.type.allows(dtype))
      fail(ErrorCode::kInvalidArgument, "input ", input.name, " is ", dtype, "; expected ", input.type.text());
    if (input.type.name.empty()) continue;
    const auto first =
        std::ranges::find(first_of_rule, input.type.name, [](const auto& entry) { return entry.first->type.name; });
    if (first == first_of_rule.end()) {
      first_of_rule.emplace_back(&input, dtype);
    } else {
      require(first->second == dtype, "input ", input.name, " is ", dtype, "; expected ", first->second, ", like ",
              first->first->name);
    }
  }
}

const AttributeValue* attribute_or_default(const Operation& operation, std::string_view name) {
  if (const AttributeValue* given = find_attribute(operation.attributes, name)) return given;
  const AttributeSchema* schema = operation.schema ? operation.schema->attribute(name, operation.opset) : nullptr;
  return schema != nullptr ? &schema->fallback : nullptr;
}

Use use_of(const Operation& operation, size_t input) {
  const ArgumentSchema* argument = operation.schema ? operation.schema->input_at(input, operation.opset) : nullptr;
  return argument != nullptr ? argument->use : Use::kData;
}

Strings captured_names(const Operation& operation) {
  return operation.schema && operation.schema->captures != nullptr ? operation.schema->captures(operation) : Strings();
}

std::vector<DeclaredType> same_rank(const Operation& operation) {
  const DeclaredType& data = operation.inputs[0].type();
  return {{data.dtype, data.shape ? std::optional(Shape(data.shape->size(), kUnknownDim)) : std::nullopt}};
}

std::optional<Shape> shape_listed_by(Output sizes) {
  const DeclaredType& list = sizes.type();
  const int64_t rank = list.shape && list.shape->size() == 1 ? list.shape->front() : kUnknownDim;
  if (rank == kUnknownDim || rank > limit_of(Limit::kRank)) return std::nullopt;
  Shape shape = list.value ? list.value.to_ints() : Shape(rank);
  std::ranges::replace_if(shape, [](int64_t size) { return size < 1; }, kUnknownDim);
  return shape;
}

SchemaBuilder& SchemaBuilder::one_of(std::vector<std::string_view> choices) {
  schema_.attributes.back().choices = std::move(choices);
  return *this;
}

SchemaBuilder& SchemaBuilder::sizes_follow_input() {
  schema_.sizes_follow_input = true;
  return *this;
}

SchemaBuilder& SchemaBuilder::check_support(void (*check)(const Operation&)) {
  schema_.check_support = check;
  return *this;
}

SchemaBuilder& SchemaBuilder::since(int opset) {
  schema_.opsets.since = opset;
  return *this;
}

SchemaBuilder& SchemaBuilder::until(int opset) {
  schema_.opsets.until = opset;
  return only_in_files();
}

SchemaBuilder& SchemaBuilder::add(std::vector<ArgumentSchema>& list, std::string_view name, TypeRule type, Arity arity,
                                  ArgumentTraits traits) {
  list.push_back({name, type, arity, traits.use, {traits.since, traits.until}});
  return *this;
}

SchemaBuilder& SchemaBuilder::add(AttributeSchema attribute) {
  schema_.attributes.push_back(std::move(attribute));
  return *this;
}

SchemaBuilder& SchemaBuilder::input(std::string_view name, TypeRule type, ArgumentTraits traits) {
  return add(schema_.inputs, name, type, Arity::kOne, traits);
}

SchemaBuilder& SchemaBuilder::optional_input(std::string_view name, TypeRule type, ArgumentTraits traits) {
  return add(schema_.inputs, name, type, Arity::kOptional, traits);
}

SchemaBuilder& SchemaBuilder::variadic_input(std::string_view name, TypeRule type, ArgumentTraits traits) {
  return add(schema_.inputs, name, type, Arity::kVariadic, traits);
}

SchemaBuilder& SchemaBuilder::optional_variadic_input(std::string_view name, TypeRule type) {
  variadic_input(name, type).schema_.inputs.back().may_be_empty = true;
  return *this;
}

SchemaBuilder& SchemaBuilder::output(std::string_view name, TypeRule type) {
  return add(schema_.outputs, name, type, Arity::kOne, {});
}

SchemaBuilder& SchemaBuilder::optional_output(std::string_view name, TypeRule type, ArgumentTraits traits) {
  return add(schema_.outputs, name, type, Arity::kOptional, traits);
}

SchemaBuilder& SchemaBuilder::variadic_output(std::string_view name, TypeRule type) {
  return add(schema_.outputs, name, type, Arity::kVariadic, {});
}

SchemaBuilder& SchemaBuilder::attribute(std::string_view name, int fallback, OpsetRange opsets) {
  return add({name, AttributeType::kInt, int64_t{fallback}, false, opsets});
}

SchemaBuilder& SchemaBuilder::attribute(std::string_view name, float fallback, OpsetRange opsets) {
  return add({name, AttributeType::kFloat, fallback, false, opsets});
}

SchemaBuilder& SchemaBuilder::attribute(std::string_view name, const char* fallback, OpsetRange opsets) {
  return add({name, AttributeType::kString, std::string(fallback), false, opsets});
}

SchemaBuilder& SchemaBuilder::optional_attribute(std::string_view name, AttributeType type, OpsetRange opsets) {
  return add({name, type, {}, false, opsets});
}

SchemaBuilder& SchemaBuilder::required_attribute(std::string_view name, AttributeType type, OpsetRange opsets) {
  return add({name, type, {}, true, opsets});
}

SchemaBuilder& SchemaBuilder::saved_form(SavedForm form) {
  schema_.saved_form = form;
  return *this;
}

SchemaBuilder& SchemaBuilder::dtype_attribute(std::string_view name) {
  schema_.dtype_attribute = name;
  return *this;
}

SchemaBuilder& SchemaBuilder::weight_attribute(std::string_view name) {
  optional_attribute(name, AttributeType::kFloats).schema_.attributes.back().is_weight = true;
  return *this;
}

SchemaBuilder& SchemaBuilder::boolean_attribute(std::string_view name, bool fallback) {
  attribute(name, int{fallback}).schema_.attributes.back().is_boolean = true;
  return *this;
}

SchemaBuilder& SchemaBuilder::extension_attribute(std::string_view name, const char* fallback) {
  return add({name, AttributeType::kString, std::string(fallback), false, {}, true});
}

SchemaBuilder& SchemaBuilder::declare(std::vector<DeclaredType> (*types)(const Operation&)) {
  schema_.declare = types;
  return *this;
}

SchemaBuilder& SchemaBuilder::captures(Strings (*names)(const Operation&)) {
  schema_.captures = names;
  return *this;
}

SchemaBuilder& SchemaBuilder::without_gradient() {
  schema_.has_gradient = false;
  return *this;
}

SchemaBuilder& SchemaBuilder::stateful() {
  schema_.is_stateful = true;
  return without_gradient();
}

SchemaBuilder& SchemaBuilder::only_in_files() {
  schema_.is_buildable = false;
  return *this;
}

SchemaBuilder Registry::add(std::string_view name, std::string_view summary, std::string_view domain) {
  Schema& schema = *schemas_.emplace_back(std::make_shared<Schema>());
  schema.domain = domain;
  schema.name = name;
  schema.summary = summary;
  return SchemaBuilder(schema);
}

std::shared_ptr<const Schema> Registry::find(std::string_view name, std::optional<std::string_view> domain) const {
  std::shared_ptr<const Schema> found;
  for (const std::shared_ptr<Schema>& schema : schemas_) {
    const bool fits = schema->name == name && schema->domain == domain.value_or(schema->domain);
    if (fits && (!found || schema->is_buildable)) found = schema;
  }
  return found;
}

}  // namespace ongrad
