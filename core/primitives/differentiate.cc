#include "primitives/differentiate.h"

#include <algorithm>

#include "base/error.h"
#include "primitives/elementwise.h"
#include "primitives/views.h"
#include "program/program.h"

namespace ongrad {
namespace {

/// Marks the float values that depend on `xs`.
std::vector<bool> influenced_by(const Program& program, const Values& xs, const std::vector<bool>& stopped) {
  std::vector<bool> influenced(program.value_count());
  for (const Value x : xs) influenced[x.id()] = is_float(x.dtype());
  for (const Instruction& instruction : program.instructions()) {
    if (std::ranges::none_of(instruction.inputs, [&](Value input) { return influenced[input.id()]; })) continue;
    for (const Value output : instruction.outputs) {
      if (is_float(output.dtype()) && !stopped[output.id()]) influenced[output.id()] = true;
    }
  }
  return influenced;
}

void accumulate(Value& total, Value gradient) { total = total ? total + gradient : gradient; }

}  // namespace

const Values& Backward::inputs() const { return instruction_.inputs; }
Value Backward::output(size_t index) const { return instruction_.outputs[index]; }

Value Backward::gradient(size_t index) const {
  const Value total = totals_[output(index).id()];
  return total ? total : zeros_like(output(index));
}

void Backward::add(size_t input, Value gradient) {
  if (wants(input)) accumulate(totals_[inputs()[input].id()], gradient);
}

void Backward::add_into(size_t input, const std::function<Value(Value)>& add_to) {
  if (!wants(input)) return;
  Value& total = totals_[inputs()[input].id()];
  total = add_to(total ? total : zeros_like(inputs()[input]));
}

void Backward::add_through(const Formula& formula) {
  Values own;
  for (const Value each : inputs()) own.push_back(watch(each));
  const Values outputs = formula(own);
  Values seeds;
  for (size_t i = 0; i < outputs.size(); ++i) seeds.push_back(gradient(i));
  const Values found = gradients(outputs, seeds, own, own);
  for (size_t i = 0; i < found.size(); ++i) {
    if (found[i]) add(i, found[i]);
  }
}

void KnownGradients::vjp(Backward& backward) const {
  for (size_t i = 1; i < backward.inputs().size(); i += 2)
    backward.add(i, backward.input(i + 1) * cast(backward.gradient(), backward.input(i).dtype()));
}

Values gradients(const Values& ys, const Values& seeds, const Values& xs, const Values& stops) {
  if (xs.empty()) return {};
  Program& program = xs.front().program();
  std::vector<bool> stopped(program.value_count());
  for (const Value stop : stops) stopped[stop.id()] = true;
  const std::vector<bool> wanted = influenced_by(program, xs, stopped);
  const size_t forward_length = program.instructions().size();

  Values totals(program.value_count());
  for (size_t i = 0; i < ys.size(); ++i) {
    if (wanted[ys[i].id()]) accumulate(totals[ys[i].id()], seeds[i]);
  }
  Values at_stops(stops.size());
  for (size_t index = forward_length; index-- > 0;) {
    const Instruction& instruction = program.instructions()[index];
    for (const Value output : instruction.outputs) {  // A stop keeps its gradient, and hides it from the rule.
      if (!stopped[output.id()]) continue;
      at_stops[std::ranges::find(stops, output) - stops.begin()] = std::exchange(totals[output.id()], {});
    }
    if (std::ranges::none_of(instruction.outputs, [&](Value output) { return bool{totals[output.id()]}; })) continue;
    if (std::ranges::none_of(instruction.inputs, [&](Value input) { return wanted[input.id()]; })) continue;
    const Program::Scope scope(program, Origin{instruction.origin.place, true});
    Backward backward(instruction, totals, wanted);
    const Primitive& primitive = *instruction.primitive;
    if (primitive.vjp(backward)) continue;
    if (!primitive.can_decompose()) fail(ErrorCode::kNoGradient, instruction.origin.text(), " has no gradient");
    backward.add_through([&](const Values& inputs) { return primitive.decompose(inputs); });
  }

  Values results;
  for (const Value x : xs) {
    results.push_back(stopped[x.id()] ? at_stops[std::ranges::find(stops, x) - stops.begin()] : totals[x.id()]);
  }
  return results;
}

}  // namespace ongrad
