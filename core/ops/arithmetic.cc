#include "ops/families.h"

namespace ongrad {
namespace {

using BinaryFunction = Value (*)(Operand, Operand);

void add_binary(Registry& ops, std::string_view name, std::string_view summary, BinaryFunction function) {
  ops.add(name, summary).input("A", kNumbers).input("B", kNumbers).output("C", kNumbers).lower([function](Node& node) {
    return function(node.input(0), node.input(1));
  });
}

Value fold_inputs(const Node& node, BinaryFunction function) {
  Value result = node.input(0);
  for (size_t i = 1; i < node.inputs().size(); ++i) result = function(result, node.input(i));
  return result;
}

void add_variadic(Registry& ops, std::string_view name, std::string_view summary, std::string_view output,
                  BinaryFunction function) {
  ops.add(name, summary).variadic_input("data_0", kNumbers).output(output, kNumbers).lower([function](Node& node) {
    return fold_inputs(node, function);
  });
}

Value lower_pow(Node& node) {
  const Value base = node.input(0);
  const Value exponent = node.input(1);
  const DType common = is_float(exponent.dtype()) && !is_float(base.dtype()) ? DType::kFloat64 : base.dtype();
  return cast(pow(cast(base, common), cast(exponent, common)), base.dtype());
}

}  // namespace

void add_arithmetic(Registry& ops) {
  add_binary(ops, "Add", "A + B, broadcasting.", operator+);
  add_binary(ops, "Sub", "A - B, broadcasting.", operator-);
  add_binary(ops, "Mul", "A * B, broadcasting.", operator*);
  add_binary(ops, "Div", "A / B, broadcasting. Integers round towards zero.", operator/);
  add_variadic(ops, "Sum", "Adds the inputs, broadcasting.", "sum", operator+);
  add_variadic(ops, "Max", "The largest of the inputs, element by element.", "max", maximum);
  add_variadic(ops, "Min", "The smallest of the inputs, element by element.", "min", minimum);

  ops.add("Pow", "X to the power Y, broadcasting.")
      .input("X", kNumbers)
      .input("Y", kNumbers.named("T1"))
      .output("Z", kNumbers)
      .lower(lower_pow);
  ops.add("Neg", "-X.").input("X", kNumbers).output("Y", kNumbers).lower(unary(operator-));
  ops.add("Abs", "The magnitude of X.").input("X", kNumbers).output("Y", kNumbers).lower(unary(abs));
  ops.add("Sign", "-1, 0 or 1.").since(9).input("input", kNumbers).output("output", kNumbers).lower(unary(sign));
  ops.add("Floor", "Rounds down.").input("X", kFloats).output("Y", kFloats).lower(unary(floor));
  ops.add("Ceil", "Rounds up.").input("X", kFloats).output("Y", kFloats).lower([](Node& node) {
    return -floor(-node.input(0));
  });
  ops.add("Reciprocal", "1 / X.").input("X", kFloats).output("Y", kFloats).lower([](Node& node) {
    return 1 / node.input(0);
  });
  ops.add("Sqrt", "The square root.").input("X", kFloats).output("Y", kFloats).lower(unary(sqrt));
  ops.add("Exp", "The exponential.").input("input", kFloats).output("output", kFloats).lower(unary(exp));
  ops.add("Log", "The natural logarithm.").input("input", kFloats).output("output", kFloats).lower(unary(log));

  ops.add("Cast", "Converts to the dtype with the ONNX code `to`.")
      .input("input", kAnyType.named("T1"))
      .output("output", kAnyType.named("T2"))
      .required_attribute("to", AttributeType::kInt)
      .attribute("saturate", 1, {.since = 19})
      .attribute("round_mode", "up", {.since = 24})
      .declare([](const Operation& node) {
        const auto dtype = static_cast<DType>(*find_attribute<int64_t>(node.attributes, "to"));
        if (!is_supported(dtype)) fail_unsupported(dtype);
        return std::vector<DeclaredType>{{dtype, std::nullopt}};
      })
      .lower([](Node& node) { return cast(node.input(0), static_cast<DType>(node.integer("to"))); });
}

}  // namespace ongrad
