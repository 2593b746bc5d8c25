#include "ops/families.h"
#include "primitives/softmax.h"

namespace ongrad {
namespace {

template <class Function>
void add_predicate(Registry& ops, std::string_view name, std::string_view summary, int since, TypeRule type,
                   Function function) {
  with_old_broadcasting(ops.add(name, summary))
      .since(since)
      .input("A", type)
      .input("B", type)
      .output("C", kBool)
      .lower([function](Node& node) { return function(node.input(0), second_operand(node)); });
}

/// PyTorch zeroes the NaN that a softmax gives for a fully masked row. Taken literally, that leaves NaN in the
/// gradient.
Value lower_where(Node& node) {
  const Value otherwise = node.input(2);
  if (!softmax_axis(otherwise) || node.input(0) != is_nan(otherwise))
    return select(node.input(0), node.input(1), otherwise);
  return select(node.input(0), node.input(1), with_masked_softmax(otherwise));
}

Value lower_is_inf(Node& node) {
  const Value x = node.input(0);
  Value found = full(node.program(), {DType::kBool, x.shape()}, 0);
  if (node.flag("detect_positive")) found = logical_or(found, equal(x, kInfinity));
  return node.flag("detect_negative") ? logical_or(found, equal(x, -kInfinity)) : found;
}

}  // namespace

void add_logic(Registry& ops) {
  add_predicate(ops, "Equal", "A == B, broadcasting.", 1, kAnyType, equal);
  add_predicate(ops, "Less", "A < B, broadcasting.", 1, kNumbers, less);
  add_predicate(ops, "LessOrEqual", "A <= B, broadcasting.", 12, kNumbers, less_equal);
  add_predicate(ops, "Greater", "A > B, broadcasting.", 1, kNumbers, [](Value a, Value b) { return less(b, a); });
  add_predicate(ops, "GreaterOrEqual", "A >= B, broadcasting.", 12, kNumbers,
                [](Value a, Value b) { return less_equal(b, a); });
  add_predicate(ops, "And", "A and B, broadcasting.", 1, kBool, logical_and);
  add_predicate(ops, "Or", "A or B, broadcasting.", 1, kBool, logical_or);
  add_predicate(ops, "Xor", "A or B but not both, broadcasting.", 1, kBool,
                [](Value a, Value b) { return logical_not(equal(a, b)); });

  ops.add("IsNaN", "Whether X is not a number.").since(9).input("X", kFloats).output("Y", kBool).lower(unary(is_nan));
  ops.add("IsInf", "Whether X is infinite.")
      .since(10)
      .input("X", kFloats)
      .output("Y", kBool)
      .attribute("detect_negative", 1)
      .attribute("detect_positive", 1)
      .lower(lower_is_inf);
  ops.add("Not", "Not X.").input("X", kBool).output("Y", kBool).lower(unary(logical_not));
  ops.add("Where", "X where the condition holds and Y elsewhere, broadcasting.")
      .since(9)
      .input("condition", kBool)
      .input("X", kAnyType)
      .input("Y", kAnyType)
      .output("output", kAnyType)
      .lower(lower_where);
}

}  // namespace ongrad
