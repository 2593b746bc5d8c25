#include "ops/families.h"

namespace ongrad {
namespace {

template <class Function>
void add_predicate(Registry& ops, std::string_view name, std::string_view summary, int since, TypeRule type,
                   Function function) {
  ops.add(name, summary)
      .since(since)
      .input("A", type)
      .input("B", type)
      .output("C", kBool)
      .lower([function](Node& node) { return function(node.input(0), node.input(1)); });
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

  ops.add("Not", "Not X.").input("X", kBool).output("Y", kBool).lower(unary(logical_not));
  ops.add("Where", "X where the condition holds and Y elsewhere, broadcasting.")
      .since(9)
      .input("condition", kBool)
      .input("X", kAnyType)
      .input("Y", kAnyType)
      .output("output", kAnyType)
      .lower([](Node& node) { return select(node.input(0), node.input(1), node.input(2)); });
}

}  // namespace ongrad
