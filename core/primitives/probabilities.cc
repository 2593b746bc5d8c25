#include "primitives/probabilities.h"

#include <algorithm>

#include "primitives/activations.h"
#include "primitives/assembly.h"
#include "primitives/checks.h"
#include "primitives/softmax.h"
#include "program/program.h"

namespace ongrad {
namespace {

constexpr int kMostSteps = 4;  // The deepest known is a normalized list of complements.

bool is_made_by(Value x, ElementOp op) {
  const auto* elementwise = made_by<Elementwise>(x);
  return elementwise != nullptr && elementwise->op == op;
}

bool is_one(Value x) {
  if (!x.is_static()) return false;
  const Tensor value = concrete(x);
  for (int64_t i = 0; i < value.count(); ++i) {
    if (value.number_at(i) != 1) return false;
  }
  return true;
}

/// `find(what y is a cast or a view of)`, with the same casts and views.
template <class Find>
Value behind_views(Value y, const Find& find) {
  std::vector<const Instruction*> later;
  const auto keeps_values = [](Value x) {
    return x.producer().primitive->form() == Form::kView || (is_made_by(x, ElementOp::kCast) && is_float(x.dtype()));
  };
  for (; keeps_values(y); y = y.producer().inputs[0]) later.push_back(&y.producer());
  Value found = find(y, y.producer().inputs);
  for (auto step = later.rbegin(); found && step != later.rend(); ++step)
    found = found.program().emit((*step)->primitive, {found}).front();
  return found;
}

Value logits_behind(Value y, int steps) {
  return behind_views(y, [&](Value source, const Values& inputs) -> Value {
    if (is_made_by(source, ElementOp::kSigmoid)) return inputs[0];
    if (steps == 0 || !is_made_by(source, ElementOp::kSub) || !is_one(inputs[0])) return {};
    const Value logits = logits_behind(inputs[1], steps - 1);
    return logits ? -logits : logits;
  });
}

/// A divisor that does not come from x, such as a temperature, makes scores rather than probabilities.
bool normalizes(Value divisor, Value x) { return dependencies(x.program(), {divisor})[x.id()]; }

Value logarithm_behind(Value y, int steps) {
  if (const Value logits = logits_behind_sigmoid(y)) return log_sigmoid(logits);
  return behind_views(y, [&](Value source, const Values& inputs) -> Value {
    if (const std::optional<int64_t> axis = softmax_axis(source)) return log_softmax(inputs[0], *axis);
    if (steps == 0) return {};
    if (is_made_by(source, ElementOp::kDiv) && normalizes(inputs[1], inputs[0])) {
      const Value numerator = logarithm_behind(inputs[0], steps - 1);
      return numerator ? numerator - log(inputs[1]) : numerator;
    }
    const std::optional<int64_t> axis = concat_axis(source);
    if (!axis) return {};
    Values parts;
    for (const Value each : inputs) {
      if (!parts.emplace_back(logarithm_behind(each, steps - 1))) return {};
    }
    return concat(parts, *axis);
  });
}

}  // namespace

Value logits_behind_sigmoid(Value y) { return logits_behind(y, kMostSteps); }
Value log_probabilities_behind(Value y) { return logarithm_behind(y, kMostSteps); }
Value log_sigmoid(Value z) { return -softplus(-z); }

}  // namespace ongrad
