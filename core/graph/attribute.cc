#include "graph/attribute.h"

#include <algorithm>
#include <array>

namespace ongrad {

std::string_view name_of(AttributeType type) {
  constexpr std::array<std::string_view, 9> kNames{"other", "int",    "float",   "string", "tensor",
                                                   "ints",  "floats", "strings", "graph"};
  return kNames[static_cast<size_t>(type)];
}

Tensor numbers_of(const AttributeValue& value) {
  if (const auto* tensor = std::get_if<Tensor>(&value)) return *tensor;
  if (const auto* number = std::get_if<float>(&value)) return Tensor::copy_of({DType::kFloat32, {}}, number);
  if (const auto* number = std::get_if<int64_t>(&value)) return Tensor::copy_of({DType::kInt64, {}}, number);
  if (const auto* list = std::get_if<Floats>(&value))
    return Tensor::copy_of({DType::kFloat32, {std::ssize(*list)}}, list->data());
  const auto* list = std::get_if<Ints>(&value);
  return list != nullptr ? Tensor::of_ints(*list) : Tensor();
}

const AttributeValue* find_attribute(const Attributes& attributes, std::string_view name) {
  const auto found = std::ranges::find(attributes, name, &Attribute::name);
  return found != attributes.end() ? &found->value : nullptr;
}

}  // namespace ongrad
