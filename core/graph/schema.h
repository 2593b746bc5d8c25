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
  bool allows(DType dtype) const { return is_supported(dtype) && (allowed >> static_cast<int>(dtype) & 1) != 0; }
  std::vector<DType> dtypes() const;
  std::string text() const;
};

constexpr uint32_t dtype_bits(std::initializer_list<DType> dtypes) {
  uint32_t bits = 0;
  for (const DType dtype : dtypes) bits |= 1U << static_cast<int>(dtype);
  return bits;
}

inline constexpr TypeRule kFloats{"T", dtype_bits({DType::kFloat32, DType::kFloat64})};
inline constexpr TypeRule kFloat32{"float32", dtype_bits({DType::kFloat32})};
inline constexpr TypeRule kNumbers{
    "T", kFloats.allowed | dtype_bits({DType::kInt8, DType::kInt16, DType::kInt32, DType::kInt64, DType::kUInt8,
                                       DType::kUInt16, DType::kUInt32, DType::kUInt64})};
inline constexpr TypeRule kAnyType{"T", kNumbers.allowed | dtype_bits({DType::kBool})};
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
  kSetting,    // not differentiable
};

struct ArgumentSchema {
  std::string_view name;
  TypeRule type;
  Arity arity;
  Use use = Use::kData;
  OpsetRange opsets = {};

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
};

struct Schema {
  std::string_view domain, name, summary;
  OpsetRange opsets;
  std::vector<ArgumentSchema> inputs, outputs;
  std::vector<AttributeSchema> attributes;
  /// Returns at least the outputs that the node has.
  std::function<Values(Node&)> lower;
  /// Edits a copy of a node so that it does not depend on training. Null if it never does.
  void (*to_inference)(Operation&) = nullptr;
  /// For an operator whose outputs' number or dtypes do not follow from the type rules: what is known without lowering.
  std::vector<DeclaredType> (*declare)(const Operation&) = nullptr;
  /// The names of the tensors that a node captures. Null if it has none.
  Strings (*captures)(const Operation&) = nullptr;
  /// If not, a gradient that reaches it is an error.
  bool has_gradient = true;
  /// Whether it is about running a graph rather than computing, so that no file can hold it.
  bool is_stateful = false;
  /// Whether its inputs are the parts of one logical variable, so that reading it is reading them.
  bool joins_parts = false;

  /// The schema of the input at this position, which a variadic one repeats.
  const ArgumentSchema* input_at(size_t index, int opset) const;
  const ArgumentSchema* output_at(size_t index, int opset) const;
  const AttributeSchema* attribute(std::string_view attribute_name, int opset) const;
  /// Refuses a wrong number of inputs, and unknown, missing or mistyped attributes.
  void check_inputs_and_attributes(const Operation& operation) const;
  void check_outputs(const Operation& operation) const;
  void check_dtypes(const Operation& operation, const std::vector<DType>& input_dtypes) const;
};

/// Null if the operator has no such attribute, and std::monostate if it has no value.
const AttributeValue* attribute_or_default(const Operation& operation, std::string_view name);
/// kData for an operation with no schema.
Use use_of(const Operation& operation, size_t input);
inline bool is_partitioned(const Operation& operation) { return operation.schema && operation.schema->joins_parts; }
Strings captured_names(const Operation& operation);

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

  SchemaBuilder& input(std::string_view name, TypeRule type, ArgumentTraits traits = {});
  SchemaBuilder& optional_input(std::string_view name, TypeRule type, ArgumentTraits traits = {});
  SchemaBuilder& variadic_input(std::string_view name, TypeRule type);
  SchemaBuilder& output(std::string_view name, TypeRule type);
  SchemaBuilder& optional_output(std::string_view name, TypeRule type, ArgumentTraits traits = {});
  SchemaBuilder& variadic_output(std::string_view name, TypeRule type);

  SchemaBuilder& attribute(std::string_view name, int fallback, OpsetRange opsets = {});
  SchemaBuilder& attribute(std::string_view name, float fallback, OpsetRange opsets = {});
  SchemaBuilder& attribute(std::string_view name, const char* fallback, OpsetRange opsets = {});
  SchemaBuilder& optional_attribute(std::string_view name, AttributeType type, OpsetRange opsets = {});
  SchemaBuilder& required_attribute(std::string_view name, AttributeType type, OpsetRange opsets = {});

  SchemaBuilder& boolean_attribute(std::string_view name, bool fallback);
  SchemaBuilder& extension_attribute(std::string_view name, const char* fallback);

  // These set the fields of the same names in Schema.
  SchemaBuilder& to_inference(void (*edit)(Operation&));
  SchemaBuilder& declare(std::vector<DeclaredType> (*types)(const Operation&));
  SchemaBuilder& captures(Strings (*names)(const Operation&));
  SchemaBuilder& without_gradient();
  SchemaBuilder& stateful();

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
  /// Names are unique across domains. Null if there is none.
  std::shared_ptr<const Schema> find(std::string_view name) const;
  const std::vector<std::shared_ptr<Schema>>& schemas() const { return schemas_; }

 private:
  std::vector<std::shared_ptr<Schema>> schemas_;
};

}  // namespace ongrad
