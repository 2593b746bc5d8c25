#include <algorithm>

#include "base/json.h"
#include "ops/registry.h"

namespace ongrad {
namespace {

Json describe(const std::vector<ArgumentSchema>& arguments) {
  Json::List list;
  for (const ArgumentSchema& argument : arguments) {
    if (!argument.opsets.contains(kNewestOpset)) continue;
    Json::List dtypes;
    for (const DType dtype : argument.type.dtypes()) dtypes.emplace_back(name_of(dtype));
    const char* arity = argument.arity == Arity::kOne        ? "one"
                        : argument.arity == Arity::kOptional ? "optional"
                                                             : "variadic";
    list.push_back(Json::object({{"name", argument.name},
                                 {"arity", arity},
                                 {"dtypes", dtypes},
                                 {"differentiable", argument.is_differentiable()}}));
  }
  return list;
}

Json describe(const AttributeValue& fallback) {
  if (const auto* integer = std::get_if<int64_t>(&fallback)) return *integer;
  if (const auto* number = std::get_if<float>(&fallback)) return *number;
  if (const auto* text = std::get_if<std::string>(&fallback)) return *text;
  return {};
}

Json describe(const std::vector<AttributeSchema>& attributes) {
  Json::List list;
  for (const AttributeSchema& attribute : attributes) {
    if (!attribute.opsets.contains(kNewestOpset)) continue;
    list.push_back(Json::object({{"name", attribute.name},
                                 {"type", attribute.is_boolean ? "bool" : name_of(attribute.type)},
                                 {"required", attribute.is_required},
                                 {"extension", attribute.is_extension},
                                 {"default", attribute.is_boolean ? Json(describe(attribute.fallback) != Json(0))
                                                                  : describe(attribute.fallback)}}));
  }
  return list;
}

/// Whether some input can get a gradient from some output.
bool passes_gradient(const Schema& schema) {
  const auto carries_floats = [](const ArgumentSchema& argument) {
    return argument.opsets.contains(kNewestOpset) && argument.use != Use::kSetting &&
           (argument.type.allows(DType::kFloat32) || argument.type.allows(DType::kSequence));
  };
  return schema.has_gradient && std::ranges::any_of(schema.outputs, carries_floats) &&
         (std::ranges::any_of(schema.inputs, carries_floats) ||
          std::ranges::count(schema.attributes, AttributeType::kGraph, &AttributeSchema::type) > 0);
}

}  // namespace

std::string registry_json() {
  Json::List list;
  for (const std::shared_ptr<Schema>& entry : operator_registry().schemas()) {
    const Schema& schema = *entry;
    list.push_back(Json::object({{"name", schema.name},
                                 {"domain", schema.domain},
                                 {"summary", schema.summary},
                                 {"since", schema.opsets.since},
                                 {"until", schema.opsets.contains(kNewestOpset) ? Json() : Json(schema.opsets.until)},
                                 {"buildable", schema.is_buildable},
                                 {"has_gradient", passes_gradient(schema)},
                                 {"stateful", schema.is_stateful},
                                 {"inputs", describe(schema.inputs)},
                                 {"outputs", describe(schema.outputs)},
                                 {"attributes", describe(schema.attributes)}}));
  }
  return Json(std::move(list)).text();
}

}  // namespace ongrad
