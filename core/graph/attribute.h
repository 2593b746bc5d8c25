// The attributes of a node, and the way to look one up.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/tensor.h"

namespace ongrad {

struct Subgraph;
using SubgraphPtr = std::shared_ptr<const Subgraph>;
using Ints = std::vector<int64_t>;
using Floats = std::vector<float>;
using Strings = std::vector<std::string>;

/// std::monostate stands for a kind that we keep for saving, but do not read.
using AttributeValue =
    std::variant<std::monostate, int64_t, float, std::string, Tensor, Ints, Floats, Strings, SubgraphPtr>;

/// In the order of AttributeValue.
enum class AttributeType { kOther, kInt, kFloat, kString, kTensor, kInts, kFloats, kStrings, kGraph };

inline AttributeType type_of(const AttributeValue& value) { return static_cast<AttributeType>(value.index()); }
std::string_view name_of(AttributeType type);

/// None for text.
Tensor numbers_of(const AttributeValue& value);

struct Attribute {
  std::string name;
  AttributeValue value;
};

using Attributes = std::vector<Attribute>;

const AttributeValue* find_attribute(const Attributes& attributes, std::string_view name);

/// Null if it is absent or of another type.
template <class T>
const T* find_attribute(const Attributes& attributes, std::string_view name) {
  return std::get_if<T>(find_attribute(attributes, name));
}

}  // namespace ongrad
