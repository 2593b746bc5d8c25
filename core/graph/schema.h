// An operator is a schema, which describes it at every opset, and a lowering onto primitives.
#pragma once

#include <functional>
#include <initializer_list>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "graph/graph.h"
#include "program/value.h"

namespace ongrad {

class Node;

/// Arguments of one operator whose rules have the same name must have the same dtype, unless that name is empty.
struct TypeRule {
  std::string_view name;
  uint32_t allowed;  // a bit for each DType

  constexpr TypeRule named(std::string_view other) const { return {other, allowed}; }
  bool allows(DType dtype) const {
    return static_cast<uint32_t>(dtype) < 32 && (allowed >> static_cast<int>(dtype) & 1) != 0;
  }
  std::vector<DType> dtypes() const;
  std::string text() const;
};

constexpr uint32_t dtype_bits(std::initializer_list<DType> dtypes) {
  uint32_t bits = 0;
  for (const DType dtype : dtypes) bits |= 1U << static_cast<int>(dtype);
  return bits;
}

inline constexpr TypeRule kFloats{"T",
                                  dtype_bits({DType::kFloat16, DType::kBFloat16, DType::kFloat32, DType::kFloat64})};
inline constexpr TypeRule kFloat32{"float32", dtype_bits({DType::kFloat32})};
inline constexpr TypeRule kIntegers{"T", dtype_bits({DType::kInt8, DType::kInt16, DType::kInt32, DType::kInt64,
                                                     DType::kUInt8, DType::kUInt16, DType::kUInt32, DType::kUInt64})};
inline constexpr TypeRule kNumbers{"T", kFloats.allowed | kIntegers.allowed};
inline constexpr TypeRule kNumbersOrBool{"T", kNumbers.allowed | dtype_bits({DType::kBool})};
inline constexpr TypeRule kAnyType{"T", kNumbersOrBool.allowed | dtype_bits({DType::kString})};
inline constexpr TypeRule kSubBytes{"T", dtype_bits({DType::kInt4, DType::kUInt4, DType::kInt2, DType::kUInt2})};
/// For an operator that only casts or rearranges.
inline constexpr TypeRule kAnyOrSubByte{"T", kAnyType.allowed | kSubBytes.allowed};
inline constexpr TypeRule kString{"string", dtype_bits({DType::kString})};
inline constexpr TypeRule kSequence{"S", dtype_bits({DType::kSequence})};
/// A tensor, a sequence or an optional.
inline constexpr TypeRule kAnyValue{"", kAnyOrSubByte.allowed | dtype_bits({DType::kSequence, DType::kNothing})};
inline constexpr TypeRule kInt32{"int32", dtype_bits({DType::kInt32})};
inline constexpr TypeRule kIndices{"Tind", dtype_bits({DType::kInt32, DType::kInt64})};
inline constexpr TypeRule kInt64{"int64", dtype_bits({DType::kInt64})};
inline constexpr TypeRule kBool{"bool", dtype_bits({DType::kBool})};

struct OpsetRange {
  int since = 1;
  int until = std::numeric_limits<int>::max();  // the first opset without it

  bool contains(int opset) const { return since <= opset && opset < until; }
};

enum class Arity { kOne, kOptional, kVariadic };

/// What an input is for, which tells a file's weights from its other stored tensors.
enum class Use {
  kData,
  kParameter,  // a layer's own weight
  kStatistic,  // updated by the operator, not by gradients
  kFixture,    // differentiable, but not what anyone means to train, such as a mask
  kSetting,    // not differentiable
};

struct ArgumentSchema {
  std::string_view name;
  TypeRule type;
  Arity arity;
  Use use = Use::kData;
  OpsetRange opsets = {};
  /// For a variadic one: whether it may have no tensor, or gaps.
  bool may_be_empty = false;

  bool is_differentiable() const { return use != Use::kSetting && (type.allowed & kFloats.allowed) != 0; }
};

struct AttributeSchema {
  std::string_view name;
  AttributeType type;
  AttributeValue fallback;  // std::monostate if there is none
  bool is_required;
  OpsetRange opsets = {};
  /// Ours, and not part of the operator as its own makers define it.
  bool is_extension = false;
  /// An int that its makers define as true or false.
  bool is_boolean = false;
  /// A list of floats that trains, as the stored tensor "<node>.<name>".
  bool is_weight = false;
  /// For text that names one of a few things: those that we have.
  std::vector<std::string_view> choices = {};

  /// Which of the choices it is. Refuses any other.
  size_t choice_of(const std::string& value) const;
};

/// What saving drops from a node, so that it does not depend on training and other runtimes take it.
struct SavedForm {
  size_t most_inputs = SIZE_MAX;
  size_t most_outputs = SIZE_MAX;
  std::string_view dropped_attribute = {};
};

struct Schema {
  std::string_view domain, name, summary;
  OpsetRange opsets;
  std::vector<ArgumentSchema> inputs, outputs;
  std::vector<AttributeSchema> attributes;
  /// Returns at least the outputs that the node has.
  std::function<Values(Node&)> lower;
  SavedForm saved_form;
  /// The attribute that gives the first output's dtype, where it is set.
  std::string_view dtype_attribute;
  /// For an operator whose outputs' number or dtypes do not follow from the type rules: what is known without lowering.
  std::vector<DeclaredType> (*declare)(const Operation&) = nullptr;
  /// The names of the tensors that a node captures. Null if it has none.
  Strings (*captures)(const Operation&) = nullptr;
  /// Refuses attributes that the operator has and we do not support. Null if there are none.
  void (*check_support)(const Operation&) = nullptr;
  /// If not, a gradient that reaches it is an error.
  bool has_gradient = true;
  /// Whether it is about running or training a built graph, so that no file can hold it.
  bool is_stateful = false;
  /// If not, only a file can hold it: it has subgraphs or sequences, is obsolete, or shares its name.
  bool is_buildable = true;
  /// Whether its inputs are the parts of one logical variable, so that reading it is reading them.
  bool joins_parts = false;
  /// Whether each size of its outputs either grows with a size of its first input, or does not depend on them.
  bool sizes_follow_input = false;
  /// For an operator of the host's, which gets whatever attributes its node has.
  bool takes_any_attribute = false;

  /// The schema of the input at this position, which a variadic one repeats.
  const ArgumentSchema* input_at(size_t index, int opset) const;
  const ArgumentSchema* output_at(size_t index, int opset) const;
  const AttributeSchema* attribute(std::string_view attribute_name, int opset) const;
  /// Refuses a wrong number of inputs, and unknown, missing or mistyped attributes.
  void check_inputs_and_attributes(const Operation& operation) const;
  /// By `dtype_attribute` and the type rules.
  DType output_dtype(const Operation& operation, size_t index, const std::vector<DType>& input_dtypes) const;
  void check_outputs(const Operation& operation) const;
  /// Refuses a value of an attribute that we do not have.
  void check_attribute_values(const Operation& operation) const;
  void check_dtypes(const Operation& operation, const std::vector<DType>& input_dtypes) const;
};

/// Null if the operator has no such attribute, and std::monostate if it has no value.
const AttributeValue* attribute_or_default(const Operation& operation, std::string_view name);
/// kData for an operation with no schema.
Use use_of(const Operation& operation, size_t input);
inline bool is_partitioned(const Operation& operation) { return operation.schema && operation.schema->joins_parts; }
Strings captured_names(const Operation& operation);
/// For `declare`: one output, with the dtype and the rank of the first input.
std::vector<DeclaredType> same_rank(const Operation& operation);
/// For `declare`: the shape that an input lists, as far as that is known. Its length alone gives the rank.
std::optional<Shape> shape_listed_by(Output sizes);

struct ArgumentTraits {
  Use use = Use::kData;
  int since = OpsetRange().since;
  int until = OpsetRange().until;
};

class SchemaBuilder {
 public:
  explicit SchemaBuilder(Schema& schema) : schema_(schema) {}

  /// The first opset that has the operator.
  SchemaBuilder& since(int opset);
  /// The first that no longer has it.
  SchemaBuilder& until(int opset);

  SchemaBuilder& input(std::string_view name, TypeRule type, ArgumentTraits traits = {});
  SchemaBuilder& optional_input(std::string_view name, TypeRule type, ArgumentTraits traits = {});
  SchemaBuilder& variadic_input(std::string_view name, TypeRule type, ArgumentTraits traits = {});
  SchemaBuilder& optional_variadic_input(std::string_view name, TypeRule type);
  SchemaBuilder& output(std::string_view name, TypeRule type);
  SchemaBuilder& optional_output(std::string_view name, TypeRule type, ArgumentTraits traits = {});
  SchemaBuilder& variadic_output(std::string_view name, TypeRule type);

  SchemaBuilder& attribute(std::string_view name, int fallback, OpsetRange opsets = {});
  SchemaBuilder& attribute(std::string_view name, float fallback, OpsetRange opsets = {});
  SchemaBuilder& attribute(std::string_view name, const char* fallback, OpsetRange opsets = {});
  SchemaBuilder& optional_attribute(std::string_view name, AttributeType type, OpsetRange opsets = {});
  SchemaBuilder& required_attribute(std::string_view name, AttributeType type, OpsetRange opsets = {});

  SchemaBuilder& weight_attribute(std::string_view name);
  SchemaBuilder& boolean_attribute(std::string_view name, bool fallback);
  SchemaBuilder& extension_attribute(std::string_view name, const char* fallback);

  /// The choices of the attribute that was added last.
  SchemaBuilder& one_of(std::vector<std::string_view> choices);

  // These set the fields of the same names in Schema.
  SchemaBuilder& saved_form(SavedForm form);
  SchemaBuilder& sizes_follow_input();
  SchemaBuilder& dtype_attribute(std::string_view name);
  SchemaBuilder& declare(std::vector<DeclaredType> (*types)(const Operation&));
  SchemaBuilder& captures(Strings (*names)(const Operation&));
  SchemaBuilder& check_support(void (*check)(const Operation&));
  SchemaBuilder& without_gradient();
  SchemaBuilder& stateful();
  SchemaBuilder& only_in_files();

  /// `lowering(node)` returns a Value or Values.
  template <class Lowering>
  void lower(const Lowering& lowering) {
    schema_.lower = [lowering](Node& node) { return Values{lowering(node)}; };
  }

 private:
  SchemaBuilder& add(std::vector<ArgumentSchema>& list, std::string_view name, TypeRule type, Arity arity,
                     ArgumentTraits traits);
  SchemaBuilder& add(AttributeSchema attribute);

  Schema& schema_;
};

class Registry {
 public:
  SchemaBuilder add(std::string_view name, std::string_view summary, std::string_view domain = "");
  /// Null if there is none. Among the buildable operators, which are preferred, a name is unique.
  std::shared_ptr<const Schema> find(std::string_view name, std::optional<std::string_view> domain = {}) const;
  const std::vector<std::shared_ptr<Schema>>& schemas() const { return schemas_; }

 private:
  std::vector<std::shared_ptr<Schema>> schemas_;
};

}  // namespace ongrad
