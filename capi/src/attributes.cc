#include <algorithm>

#include "graph_handles.h"

using namespace ongrad;

namespace {

template <class Make>
ongrad_error* set(ongrad_attributes* attributes, const char* name, const Make& make) {
  return guarded([&] {
    Attribute attribute{required_text(name, "name"), make()};
    const Change change(attributes);
    Attributes& all = attributes->contents;
    const auto found = std::ranges::find(all, attribute.name, &Attribute::name);
    if (found == all.end()) return all.push_back(std::move(attribute));
    *found = std::move(attribute);
  });
}

template <class T>
std::vector<T> copy_of(const T* values, uint64_t count) {
  const std::span<const T> view = array_of(values, count);
  return {view.begin(), view.end()};
}

const AttributeValue& required_attribute(const ongrad_operation* handle, const char* name) {
  const Operation& operation = *unwrap(handle);
  const AttributeValue* value = attribute_or_default(operation, required_text(name, "name"));
  if (value != nullptr && type_of(*value) != AttributeType::kOther) return *value;
  fail(ErrorCode::kUnknownName, operation.description(), " has no attribute ", in_quotes(name));
}

}  // namespace

ongrad_error* ongrad_attributes_create(ongrad_attributes** attributes) {
  return create(attributes, [] { return Attributes(); });
}

ongrad_error* ongrad_attributes_set_int(ongrad_attributes* attributes, const char* name, int64_t value) {
  return set(attributes, name, [&] { return value; });
}

ongrad_error* ongrad_attributes_set_float(ongrad_attributes* attributes, const char* name, double value) {
  return set(attributes, name, [&] { return static_cast<float>(value); });
}

ongrad_error* ongrad_attributes_set_string(ongrad_attributes* attributes, const char* name, const char* value) {
  return set(attributes, name, [&] { return required_text(value, "value"); });
}

ongrad_error* ongrad_attributes_set_ints(ongrad_attributes* attributes, const char* name, const int64_t* values,
                                         uint64_t count) {
  return set(attributes, name, [&] { return copy_of(values, count); });
}

ongrad_error* ongrad_attributes_set_floats(ongrad_attributes* attributes, const char* name, const float* values,
                                           uint64_t count) {
  return set(attributes, name, [&] { return copy_of(values, count); });
}

ongrad_error* ongrad_attributes_append_string(ongrad_attributes* attributes, const char* name, const char* value) {
  return set(attributes, name, [&] {
    const auto* earlier = find_attribute<Strings>(unwrap(attributes), name);
    Strings strings = earlier != nullptr ? *earlier : Strings();
    strings.push_back(required_text(value, "value"));
    return strings;
  });
}

ongrad_error* ongrad_attributes_set_tensor(ongrad_attributes* attributes, const char* name,
                                           const ongrad_tensor* value) {
  return set(attributes, name, [&] { return unwrap(value).clone(); });
}

ongrad_error* ongrad_operation_attribute(const ongrad_operation* operation, const char* name, ongrad_tensor** value) {
  return create(value, [&] {
    const Tensor numbers = numbers_of(required_attribute(operation, name));
    require(bool{numbers}, "attribute ", in_quotes(name), " holds text, not numbers");
    return numbers.clone();
  });
}

ongrad_error* ongrad_operation_string_attribute(const ongrad_operation* operation, const char* name,
                                                ongrad_names** value) {
  return create(value, [&] {
    const AttributeValue& found = required_attribute(operation, name);
    if (const auto* text = std::get_if<std::string>(&found)) return Strings{*text};
    require(type_of(found) == AttributeType::kStrings, "attribute ", in_quotes(name), " holds numbers, not text");
    return std::get<Strings>(found);
  });
}
