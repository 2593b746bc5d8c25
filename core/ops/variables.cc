// Operators that write variables, or only order others.
#include "graph/tracer.h"
#include "ops/families.h"

namespace ongrad {
namespace {

template <class Combine>
void add_assignment(Registry& ops, std::string_view name, std::string_view summary, TypeRule type, Combine combine) {
  ops.add(name, summary, kOwnDomain)
      .input("ref", type)
      .input("value", type)
      .output("output", type)
      .stateful()
      .lower([combine](Node& node) {
        const Operation& operation = node.operation();
        const VariablePtr& variable = operation.inputs[0].operation->variable;
        require(variable != nullptr, "input ref is not a variable");
        const Value result = combine(node.input(0), node.input(1));
        require(may_equal(result.shape(), variable->shape()), "input value is ", node.input(1).type(),
                "; expected the variable's shape, ", variable->shape());
        if (!node.is_traced()) return node.input(0);
        const Value written = combine(node.tracer().latest(operation, variable), node.input(1));
        node.tracer().write(operation, variable, written);
        return refuse_gradient(written);
      });
}

}  // namespace

void add_variables(Registry& ops) {
  add_assignment(ops, "Assign", "Sets a variable, and gives its new value.", kAnyType,
                 [](Value, Value value) { return value; });
  add_assignment(ops, "AssignAdd", "Adds to a variable, and gives its new value.", kNumbers,
                 [](Value old, Value value) { return old + value; });
  add_assignment(ops, "AssignSub", "Subtracts from a variable, and gives its new value.", kNumbers,
                 [](Value old, Value value) { return old - value; });
  ops.add("NoOp", "Does nothing but wait for its control inputs.", kOwnDomain).stateful().lower([](Node&) {
    return Values();
  });
}

}  // namespace ongrad
