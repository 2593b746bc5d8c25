#include "graph/attribute.h"

#include <algorithm>
#include <array>

namespace ongrad {

std::string_view name_of(AttributeType type) {
  constexpr std::array<std::string_view, 8> kNames{"other",  "int",  "float",  "string",
                                                   "tensor", "ints", "floats", "strings"};
  return kNames[static_cast<size_t>(type)];
}

const AttributeValue* find_attribute(const Attributes& attributes, std::string_view name) {
  const auto found = std::ranges::find(attributes, name, &Attribute::name);
  return found != attributes.end() ? &found->value : nullptr;
}

}  // namespace ongrad
