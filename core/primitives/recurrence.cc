#include "primitives/recurrence.h"

#include "primitives/differentiate.h"
#include "primitives/elementwise.h"
#include "primitives/matmul.h"
#include "primitives/reductions.h"
#include "primitives/views.h"
#include "program/program.h"

namespace ongrad {
namespace {

constexpr size_t kInputs = 5;

Value rows(Value x) { return reshape(x, {x.extent(0, x.rank() - 1), x.dim(-1)}); }

}  // namespace

TensorTypes BackwardSweep::infer(const Values& inputs) const {
  const TensorType gates{DType::kFloat32, {recurrence.steps, recurrence.batch, recurrence.width()}};
  return {gates, recurrence.kind == CellKind::kGru ? gates : TensorType{gates.dtype, {0}}, inputs[3].type(),
          inputs[3].type()};
}

TensorTypes SweepGradient::infer(const Values& inputs) const {
  TensorTypes types;
  for (size_t i = 0; i < kInputs; ++i) types.push_back(inputs[i].type());
  return types;
}

Values SweepGradient::decompose(const Values& in) const {
  const Value outputs = in[7];
  const Values& found = emit_all(BackwardSweep{recurrence}, {outputs, in[8], in[1], in[3], in[4], in[5], in[6]});
  const Value state = found[recurrence.kind == CellKind::kGru ? 1 : 0];
  // Each step but the first read the output of the one before.
  const int64_t others = recurrence.steps - 1;
  const int64_t shift = recurrence.is_reversed ? 1 : 0;
  const auto product = [](Value gradients, Value states) {
    return matmul(swap_last_axes(rows(states)), rows(gradients));
  };
  const Value weights = product(part(state, 0, 1 - shift, others), part(outputs, 0, shift, others)) +
                        product(entry(state, 0, shift * others), in[3]);
  return {found[0], weights, sum_to(rows(state), in[2].shape()), found[2], found[3]};
}

void SweepGradient::vjp(Backward& backward) const {
  backward.add_through([&](const Values& in) {
    const Values sources(in.begin(), in.begin() + kInputs);
    Values found = gradients(unrolled(sources), {in[5], in[6]}, sources, sources);
    for (size_t i = 0; i < kInputs; ++i) found[i] = found[i] ? found[i] : zeros_like(sources[i]);
    return found;
  });
}

TensorTypes ForwardSweep::infer(const Values& inputs) const {
  const auto each_step = [&](int64_t length) {
    return TensorType{DType::kFloat32, {recurrence.steps, recurrence.batch, length}};
  };
  return {each_step(recurrence.size), inputs[3].type(), each_step(recurrence.kept())};
}

void ForwardSweep::vjp(Backward& backward) const {
  Values all = backward.inputs();
  all.insert(all.end(), {backward.gradient(0), backward.gradient(1), backward.output(0), backward.output(2)});
  Values found = emit_all(SweepGradient{recurrence, unrolled}, all);
  // The same instruction as for the bias of the inputs, so it runs once.
  if (recurrence.kind == CellKind::kLstm) found[2] = sum_to(rows(found[0]), found[2].shape());
  for (size_t i = 0; i < kInputs; ++i) backward.add(i, found[i]);
}

}  // namespace ongrad
