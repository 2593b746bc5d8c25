#include "ops/families.h"

namespace ongrad {
namespace {

using BinaryFunction = Value (*)(Operand, Operand);

void add_binary(Registry& ops, std::string_view name, std::string_view summary, BinaryFunction function) {
  with_old_broadcasting(ops.add(name, summary))
      .input("A", kNumbers)
      .input("B", kNumbers)
      .output("C", kNumbers)
      .lower([function](Node& node) { return function(node.input(0), second_operand(node)); });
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
  const Value exponent = second_operand(node);
  // Exporters write the square in every normalization so, and the cube in GELU.
  const bool is_number = exponent.is_static() && element_count(exponent.shape()) == 1 && exponent.rank() <= base.rank();
  if (is_number && number_input(node, 1) == 2) return base * base;
  if (is_number && number_input(node, 1) == 3 && base.dtype() == DType::kFloat32) return base * base * base;
  const DType common = is_float(exponent.dtype()) && !is_float(base.dtype()) ? DType::kFloat64 : base.dtype();
  return cast(pow(cast(base, common), cast(exponent, common)), base.dtype());
}

void add_functions(Registry& ops) {
  const auto add = [&](std::string_view name, std::string_view summary, int since, Value (*function)(Value)) {
    ops.add(name, summary).since(since).input("input", kFloats).output("output", kFloats).lower(unary(function));
  };
  add("Exp", "The exponential.", 1, exp);
  add("Log", "The natural logarithm.", 1, log);
  add("Expm1", "exp(input) - 1, exact also near 0.", 29, expm1);
  add("Log1p", "log(1 + input), exact also near 0.", 29, log1p);
  add("Erf", "The error function.", 9, erf);
  add("Sin", "The sine.", 7, sin);
  add("Cos", "The cosine.", 7, cos);
  add("Tan", "The tangent.", 7, tan);
  add("Asin", "The inverse sine.", 7, asin);
  add("Acos", "The inverse cosine.", 7, acos);
  add("Atan", "The inverse tangent.", 7, atan);
  add("Sinh", "The hyperbolic sine.", 9, sinh);
  add("Cosh", "The hyperbolic cosine.", 9, cosh);
  add("Asinh", "The inverse hyperbolic sine.", 9, asinh);
  add("Acosh", "The inverse hyperbolic cosine.", 9, acosh);
  add("Atanh", "The inverse hyperbolic tangent.", 9, atanh);
}

void add_bitwise(Registry& ops) {
  const auto add = [&](std::string_view name, std::string_view summary, BinaryFunction function) {
    ops.add(name, summary)
        .since(18)
        .input("A", kIntegers)
        .input("B", kIntegers)
        .output("C", kIntegers)
        .lower([function](Node& node) { return function(node.input(0), node.input(1)); });
  };
  add("BitwiseAnd", "The bits that both A and B have.", bit_and);
  add("BitwiseOr", "The bits that A or B has.", bit_or);
  add("BitwiseXor", "The bits in which A and B differ.", bit_xor);
  ops.add("BitwiseNot", "Flips every bit.")
      .since(18)
      .input("X", kIntegers)
      .output("Y", kIntegers)
      .lower([](Node& node) { return -node.input(0) - 1; });

  ops.add("BitShift", "Shifts X by Y bits, to the LEFT or the RIGHT.")
      .since(11)
      .input("X", kIntegers)
      .input("Y", kIntegers)
      .output("Z", kIntegers)
      .required_attribute("direction", AttributeType::kString)
      .one_of({"LEFT", "RIGHT"})
      .lower([](Node& node) {
        return (node.choice("direction") == 0 ? shift_left : shift_right)(node.input(0), node.input(1));
      });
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

  with_old_broadcasting(ops.add("Pow", "X to the power Y, broadcasting."))
      .input("X", kNumbers)
      .input("Y", kNumbers.named("T1"))
      .output("Z", kNumbers)
      .lower(lower_pow);
  ops.add("Neg", "-X.").input("X", kNumbers).output("Y", kNumbers).lower(unary(operator-));
  ops.add("Abs", "The magnitude of X.").input("X", kNumbers).output("Y", kNumbers).lower(unary(abs));
  ops.add("Sign", "-1, 0 or 1.").since(9).input("input", kNumbers).output("output", kNumbers).lower(unary(sign));
  ops.add("Floor", "Rounds down.").input("X", kFloats).output("Y", kFloats).lower(unary(floor));
  ops.add("Ceil", "Rounds up.").input("X", kFloats).output("Y", kFloats).lower(unary(ceil));
  ops.add("Reciprocal", "1 / X.").input("X", kFloats).output("Y", kFloats).lower([](Node& node) {
    return 1 / node.input(0);
  });
  ops.add("Sqrt", "The square root.").input("X", kFloats).output("Y", kFloats).lower(unary(sqrt));
  add_functions(ops);
  add_bitwise(ops);

  ops.add("Mean", "The mean of the inputs, element by element.")
      .variadic_input("data_0", kFloats)
      .output("mean", kFloats)
      .lower([](Node& node) { return fold_inputs(node, operator+) / real(std::ssize(node.inputs())); });
  ops.add("Mod", "The remainder of A / B, with the sign of B, or with fmod that of A.")
      .since(10)
      .input("A", kNumbers)
      .input("B", kNumbers)
      .output("C", kNumbers)
      .attribute("fmod", 0)
      .lower([](Node& node) {
        return node.flag("fmod") ? remainder(node.input(0), node.input(1)) : modulo(node.input(0), node.input(1));
      });
  ops.add("Round", "Rounds to the nearest whole number, and ties to the even one.")
      .since(11)
      .input("X", kFloats)
      .output("Y", kFloats)
      .lower(unary(round));
}

}  // namespace ongrad
