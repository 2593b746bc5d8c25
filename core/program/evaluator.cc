#include "program/evaluator.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "kernels/copy.h"
#include "program/leaves.h"
#include "program/program.h"

namespace ongrad {

const Tensor& Evaluator::evaluate(Value value) {
  complete_in_order(value, [&](Value next) { return attempt(next); });
  return tensors_.at(value.id());
}

Values Evaluator::missing_among(const Values& values) const {
  Values missing;
  std::ranges::copy_if(values, std::back_inserter(missing),
                       [&](Value value) { return !tensors_.contains(value.id()); });
  return missing;
}

Values Evaluator::attempt(Value value) {
  if (tensors_.contains(value.id())) return {};
  const Instruction& instruction = value.producer();
  if (Values missing = missing_among(instruction.inputs); !missing.empty()) return missing;
  if (instruction.primitive->form() == Form::kComposite) {
    const Value part = expand(instruction)[value.id() - instruction.outputs.front().id()];
    bind(value, evaluate(part));  // The recursion goes only as deep as composites nest.
  } else if (instruction.primitive->form() != Form::kLeaf) {
    run(instruction);
  } else if (const auto* constant = made_by<Constant>(value)) {
    bind(value, constant->tensor);
  } else if (const auto* read = made_by<Read>(value)) {
    bind(value, read->variable->value);
  } else {
    throw NotYetKnown();
  }
  return {};
}

void Evaluator::run(const Instruction& instruction) {
  Layouts inputs;
  Layouts outputs;
  std::vector<void*> operands;
  for (const Value input : instruction.inputs) {
    inputs.push_back(Layout::row_major(input.type()));
    operands.push_back(tensors_.at(input.id()).data());
  }
  std::vector<Tensor> results;
  for (const Value output : instruction.outputs) {
    outputs.push_back(Layout::row_major(output.type()));
    operands.push_back(results.emplace_back(Tensor::uninitialized(output.type())).data());
  }
  try {
    if (const std::optional<Layout> view = instruction.primitive->view(inputs[0], results[0].type())) {
      operands[0] = static_cast<std::byte*>(operands[0]) + view->offset * size_of(view->dtype);
      run_kernel(copy_kernel(*view, outputs[0]), operands);
    } else {
      run_kernel(instruction.primitive->kernel(inputs, outputs), operands);
    }
  } catch (const Error& error) {
    throw error.within(instruction.origin.text());
  }
  std::ranges::for_each(results, hold_strings);
  for (size_t i = 0; i < results.size(); ++i) bind(instruction.outputs[i], std::move(results[i]));
}

}  // namespace ongrad
