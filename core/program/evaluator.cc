#include "program/evaluator.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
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
  if (needs_expanding(instruction)) {
    const Value part = expand(instruction)[value.id() - instruction.outputs.front().id()];
    bind(value, evaluate(part));  // The recursion goes only as deep as decompositions nest.
  } else if (instruction.primitive->form() != Form::kLeaf) {
    run(instruction);
  } else if (const auto* constant = made_by<Constant>(value)) {
    bind(value, constant->tensor);
  } else if (const auto* read = made_by<Read>(value)) {
    bind(value, read->variable->read().readable());
  } else {
    throw NotYetKnown();
  }
  return {};
}

void Evaluator::run(const Instruction& instruction) {
  std::vector<Tensor> inputs;
  std::vector<Tensor> results;
  for (const Value input : instruction.inputs) inputs.push_back(tensors_.at(input.id()));
  for (const Value output : instruction.outputs) results.push_back(Tensor::uninitialized(output.type()));
  CheckStatus status;
  try {
    status = instruction.outputs.front().program().target().evaluate(*instruction.primitive, inputs, results);
  } catch (const Error& error) {
    throw error.within(instruction.origin.text());
  }
  if (status.has_failed()) report_failure(instruction, status);
  std::ranges::for_each(results, hold_strings);
  for (size_t i = 0; i < results.size(); ++i) bind(instruction.outputs[i], std::move(results[i]));
}

}  // namespace ongrad
