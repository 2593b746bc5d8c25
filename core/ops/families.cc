#include "ops/families.h"

#include <algorithm>

#include "ops/registry.h"
#include "primitives/checks.h"

namespace ongrad {

int64_t integer_input(const Node& node, size_t index) {
  return concrete(cast(scalar_input(node, index), DType::kInt64)).to_ints()[0];
}

double number_input(const Node& node, size_t index) { return concrete(scalar_input(node, index)).number_at(0); }

int64_t count_attribute(const Node& node, std::string_view name) {
  const int64_t count = node.integer(name, 0);
  require(count >= 1 && count <= 1 << 30, name, " is ", count, "; expected 1 to 2^30");
  return count;
}

Values lower_as(const Node& node, std::string_view type, Values inputs, const Attributes& attributes, int opset) {
  Operation operation = node.operation();
  operation.schema = operator_registry().find(type, "");
  operation.opset = opset;
  operation.attributes.clear();
  std::ranges::copy_if(attributes, std::back_inserter(operation.attributes),
                       [&](const Attribute& each) { return operation.schema->attribute(each.name, opset) != nullptr; });
  operation.inputs.clear();
  for (const Value input : inputs) operation.inputs.push_back(input ? node.operation().output() : Output());
  Node other(node.program(), node.is_traced() ? &node.tracer() : nullptr, operation, std::move(inputs));
  return operation.schema->lower(other);
}

SchemaBuilder with_old_broadcasting(SchemaBuilder schema) {
  return schema.attribute("broadcast", 0, {.until = 7}).optional_attribute("axis", AttributeType::kInt, {.until = 7});
}

Value second_operand(const Node& node) {
  const Value b = node.input(1);
  if (node.integer("broadcast", 0) == 0 || node.find<int64_t>("axis") == nullptr || element_count(b.shape()) == 1)
    return b;
  const int64_t rank = node.input(0).rank();
  return unsqueeze(b, axis_range(b.rank(), rank - normalize_axis(node.integer("axis"), rank)));
}

}  // namespace ongrad
