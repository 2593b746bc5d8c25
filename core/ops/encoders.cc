// The operators that turn categories and maps into numbers, and back.
#include <array>
#include <bit>

#include "base/strings.h"
#include "ops/families.h"
#include "ops/strings.h"
#include "primitives/assembly.h"
#include "primitives/checks.h"
#include "primitives/host_loop.h"
#include "primitives/indexing.h"
#include "primitives/searching.h"
#include "primitives/sequences.h"
#include "program/program.h"

namespace ongrad {
namespace {

constexpr TypeRule kMap{"", dtype_bits({DType::kMap})};

/// The first of these attributes that holds something, as a tensor. None if none does.
Tensor first_given(const Node& node, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    const AttributeValue* value = find_attribute(node.operation().attributes, name);
    if (value == nullptr) continue;
    const auto* list = std::get_if<Strings>(value);
    Tensor tensor = list != nullptr ? tensor_of_strings({std::ssize(*list)}, *list) : numbers_of(*value);
    if (tensor && tensor.count() > 0) return tensor;
  }
  return {};
}

Tensor required_table(const Node& node, std::initializer_list<std::string_view> names) {
  Tensor table = first_given(node, names);
  require(bool{table}, "it needs one of the attributes ", quoted_list({names.begin(), names.end()}));
  return table;
}

Value constant_text(Program& program, const std::string& text) {
  return program.constant(tensor_of_strings({1}, {text}));
}

Value lower_one_hot_encoder(Node& node) {
  const Tensor categories = required_table(node, {"cats_int64s", "cats_strings"});
  Value x = node.input(0);
  if (is_float(x.dtype())) x = cast(select(is_nan(x), -kInfinity, x), DType::kInt64);  // NaN is no category.
  const Value positions = positions_among(categories, x);
  if (!node.flag("zeros"))
    require_each(less(positions, real(categories.count())), node.input(0), "the value", "is none of its categories");
  return cast(equal(unsqueeze(positions, {-1}), iota(node.program(), categories.count())), DType::kFloat32);
}

/// Input 0, with the value of each key in its place, and a default in place of the rest.
Value translated(const Node& node, const Tensor& keys, const Tensor& values) {
  require(keys.count() == values.count(), "it has ", keys.count(), " keys and ", values.count(), " values");
  Program& program = node.program();
  const DType dtype = values.dtype();
  const auto* given = node.find<Tensor>("default_tensor");
  const Value fallback = given != nullptr          ? reshape(program.constant(*given), {1})
                         : dtype == DType::kString ? constant_text(program, node.get<std::string>("default_string"))
                         : is_float(dtype)
                             ? full(program, {dtype, {1}}, node.number("default_float"))
                             : cast(program.constant(Tensor::of_ints({node.integer("default_int64")})), dtype);
  return gather(concat({flatten(program.constant(values)), fallback}, 0), positions_among(keys, node.input(0)), 0);
}

Value translated_either_way(const Node& node, const Tensor& strings, const Tensor& integers) {
  return node.input(0).dtype() == DType::kString ? translated(node, strings, integers)
                                                 : translated(node, integers, strings);
}

Value lower_label_encoder(Node& node) {
  if (const Tensor classes = first_given(node, {"classes_strings"}))
    return translated_either_way(node, classes, Tensor::of_ints(axis_range(0, classes.count())));
  return translated(node, required_table(node, {"keys_strings", "keys_int64s", "keys_floats", "keys_tensor"}),
                    required_table(node, {"values_strings", "values_int64s", "values_floats", "values_tensor"}));
}

/// A row of `width` with each value in its column, and `gap` elsewhere. Column `width` takes the values that are
/// dropped.
Value scattered_row(Value values, Value columns, int64_t width, const std::string& gap) {
  Program& program = values.program();
  const int64_t count = values.dim(0);
  const Value sources = scatter(full(program, {DType::kInt64, {width + 1}}, real(count)), columns, iota(program, count),
                                0, Combine::kReplace);
  const Value filler =
      values.dtype() == DType::kString ? constant_text(program, gap) : full(program, {values.dtype(), {1}}, 0);
  return gather(concat({values, filler}, 0), unsqueeze(part(sources, 0, 0, width), {0}), 0);
}

Value lower_dict_vectorizer(Node& node) {
  const auto [keys, values] = keys_and_values_of(node.input(0));
  const Tensor vocabulary = required_table(node, {"string_vocabulary", "int64_vocabulary"});
  return scattered_row(values, positions_among(vocabulary, keys), vocabulary.count(), "");
}

Value lower_cast_map(Node& node) {
  const auto [keys, given] = keys_and_values_of(node.input(0));
  require(keys.dtype() == DType::kInt64, "its keys are ", keys.dtype(), "; expected int64");
  const Value values =
      cast_with_text(given, std::array{DType::kFloat32, DType::kString, DType::kInt64}[node.choice("cast_to")]);
  if (node.choice("map_form") == 0) return gather(values, unsqueeze(arg_sort(keys), {0}), 0);
  const int64_t width = count_attribute(node, "max_map");
  require_each(less_equal(0, keys), keys, "the key", "is negative");
  return scattered_row(values, minimum(keys, real(width)), width, "0.f");  // ONNX Runtime's filler
}

/// Appleby's MurmurHash3, in its form of 32 bits.
uint32_t murmur_hash(std::string_view bytes, uint32_t hash) {
  for (size_t at = 0; at < bytes.size(); at += 4) {
    uint32_t word = 0;
    const size_t count = bytes.copy(reinterpret_cast<char*>(&word), 4, at);
    hash ^= std::rotl(word * 0xcc9e2d51U, 15) * 0x1b873593U;
    if (count == 4) hash = std::rotl(hash, 13) * 5 + 0xe6546b64U;
  }
  hash ^= static_cast<uint32_t>(bytes.size());
  hash = (hash ^ hash >> 16) * 0x85ebca6bU;
  hash = (hash ^ hash >> 13) * 0xc2b2ae35U;
  return hash ^ hash >> 16;
}

Value lower_murmur_hash(Node& node) {
  const Value x = node.given()[0];
  const auto loop = [type = x.type(), seed = static_cast<uint32_t>(node.integer("seed"))](const KernelCall& call) {
    const size_t size = size_of(type.dtype);
    for (int64_t i = 0, count = element_count(type.shape); i < count; ++i) {
      const std::string_view bytes = type.dtype == DType::kString
                                         ? *call.operand<const std::string*>(0)[i]
                                         : std::string_view(call.operand<char>(0) + i * size, size);
      call.operand<uint32_t>(1)[i] = murmur_hash(bytes, seed);
    }
  };
  return host_loop({x}, {node.flag("positive") ? DType::kUInt32 : DType::kInt32, x.shape()}, loop);
}

SchemaBuilder add_encoder(Registry& ops, std::string_view name, std::string_view summary, TypeRule input) {
  return ops.add(name, summary, kMachineLearningDomain)
      .input("X", input, {.use = Use::kSetting})
      .output("Y", kAnyType.named("T2"))
      .only_in_files();
}

SchemaBuilder with_defaults(SchemaBuilder schema) {
  return schema.attribute("default_int64", -1).attribute("default_string", "_Unused");
}

}  // namespace

void add_encoders(Registry& ops) {
  add_encoder(ops, "OneHotEncoder", "A new last axis with 1 for each element's category.", kAnyType)
      .optional_attribute("cats_int64s", AttributeType::kInts)
      .optional_attribute("cats_strings", AttributeType::kStrings)
      .attribute("zeros", 1)
      .lower(lower_one_hot_encoder);

  with_defaults(add_encoder(ops, "LabelEncoder", "The value of each key, or a default.", kAnyType))
      .optional_attribute("classes_strings", AttributeType::kStrings)
      .optional_attribute("keys_floats", AttributeType::kFloats)
      .optional_attribute("keys_int64s", AttributeType::kInts)
      .optional_attribute("keys_strings", AttributeType::kStrings)
      .optional_attribute("keys_tensor", AttributeType::kTensor)
      .optional_attribute("values_floats", AttributeType::kFloats)
      .optional_attribute("values_int64s", AttributeType::kInts)
      .optional_attribute("values_strings", AttributeType::kStrings)
      .optional_attribute("values_tensor", AttributeType::kTensor)
      .attribute("default_float", -0.0F)
      .optional_attribute("default_tensor", AttributeType::kTensor)
      .lower(lower_label_encoder);

  with_defaults(
      add_encoder(ops, "CategoryMapper", "The integer of each string, or the string of each integer.", kAnyType))
      .required_attribute("cats_int64s", AttributeType::kInts)
      .required_attribute("cats_strings", AttributeType::kStrings)
      .lower([](Node& node) {
        return translated_either_way(node, required_table(node, {"cats_strings"}),
                                     required_table(node, {"cats_int64s"}));
      });

  add_encoder(ops, "DictVectorizer", "A row with the map's value for each word of the vocabulary, or 0.", kMap)
      .optional_attribute("int64_vocabulary", AttributeType::kInts)
      .optional_attribute("string_vocabulary", AttributeType::kStrings)
      .lower(lower_dict_vectorizer);

  add_encoder(ops, "CastMap", "A row of the map's values, in the order of their keys or at those positions.", kMap)
      .attribute("cast_to", "TO_FLOAT")
      .one_of({"TO_FLOAT", "TO_STRING", "TO_INT64"})
      .attribute("map_form", "DENSE")
      .one_of({"DENSE", "SPARSE"})
      .attribute("max_map", 1)
      .lower(lower_cast_map);

  ops.add("MurmurHash3", "A hash of each element's bytes.", kMicrosoftDomain)
      .input("X", kAnyType, {.use = Use::kSetting})
      .output("Y", {"T2", dtype_bits({DType::kUInt32, DType::kInt32})})
      .attribute("positive", 1)
      .attribute("seed", 0)
      .only_in_files()
      .lower(lower_murmur_hash);
}

}  // namespace ongrad
