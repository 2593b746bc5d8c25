#include "primitives/idioms.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "primitives/activations.h"
#include "primitives/attention.h"
#include "primitives/batch_norm.h"
#include "primitives/checks.h"
#include "primitives/elementwise.h"
#include "primitives/matmul.h"
#include "primitives/normalization.h"
#include "primitives/random.h"
#include "primitives/reductions.h"
#include "primitives/softmax.h"
#include "primitives/views.h"
#include "program/program.h"

namespace ongrad {
namespace {

/// None, unless that operation made it.
Values operands_of(Value y, ElementOp op) {
  const auto* made = made_by<Elementwise>(y);
  return made != nullptr && made->op == op ? y.producer().inputs : Values();
}

/// NaN unless it is one constant number.
double number_in(Value x) {
  x = before_broadcast(x);
  return x.is_static() && element_count(x.shape()) == 1 ? concrete(x).number_at(0) : NAN;
}

bool is_near(Value x, double number) { return std::abs(number_in(x) / number - 1) < 1e-6; }

/// x, if y is `x op number`, or for a sum or a product the reverse.
Value beside_number(Value y, ElementOp op, double number) {
  const Values both = operands_of(y, op);
  if (both.empty()) return {};
  if (is_near(both[1], number)) return both[0];
  return op != ElementOp::kDiv && is_near(both[0], number) ? both[1] : Value();
}

/// Whether it is 1 + erf(x / sqrt(2)).
bool is_gelu_gate(Value gate, Value x) {
  const Value inner = beside_number(gate, ElementOp::kAdd, 1);
  const Values scaled = inner ? operands_of(inner, ElementOp::kErf) : Values();
  return !scaled.empty() && (beside_number(scaled[0], ElementOp::kDiv, std::numbers::sqrt2) == x ||
                             beside_number(scaled[0], ElementOp::kMul, std::numbers::sqrt2 / 2) == x);
}

/// x, a half and the gate, in any order.
Value gelu_in(const Values& factors) {
  for (size_t nested = 0; nested < 2; ++nested) {
    Values three = operands_of(factors[nested], ElementOp::kMul);
    three.push_back(factors[1 - nested]);
    const auto half = std::ranges::find_if(three, [](Value factor) { return is_near(factor, 0.5); });
    if (three.size() != 3 || half == three.end()) continue;
    three.erase(half);
    for (size_t x = 0; x < 2; ++x) {
      if (is_gelu_gate(three[1 - x], three[x])) return gelu(three[x]);
    }
  }
  return {};
}

/// Equal instructions are shared, so building what a part should be tells whether it is that.
Value normalization_in(Value numerator, Value denominator) {
  const Values root = operands_of(before_broadcast(denominator), ElementOp::kSqrt);
  const Values sum = root.empty() ? root : operands_of(root[0], ElementOp::kAdd);
  if (sum.empty() || numerator.rank() == 0 || !(number_in(sum[1]) >= 0) ||
      sum[0] != reduce_mean(numerator * numerator, {-1}))
    return {};
  const Values difference = operands_of(numerator, ElementOp::kSub);
  const bool is_centered = !difference.empty() && before_broadcast(difference[1]) == reduce_mean(difference[0], {-1});
  return is_centered ? standardize(difference[0], {-1}, number_in(sum[1])).y
                     : scale_to_unit_square(numerator, {-1}, number_in(sum[1])).y;
}

/// `replace(what x is a rearrangement of)`, rearranged as x is.
template <class Replace>
Value behind_rearrangements(Value x, const Replace& replace) {
  std::vector<const Instruction*> later;
  for (; is_rearranged(x); x = x.producer().inputs[0]) later.push_back(&x.producer());
  Value found = replace(x);
  for (auto step = later.rbegin(); found && step != later.rend(); ++step)
    found = x.program().emit((*step)->primitive, {found}).front();
  return found;
}

Value biased_product_in(const Values& terms) {
  for (size_t own = 0; own < 2; ++own) {
    const Value product = is_rearranged(terms[own]) ? terms[own].producer().inputs[0] : terms[own];
    if (product.rank() == 0 || terms[own].rank() == 0 || product.dim(-1) != terms[own].dim(-1) ||
        reshape(product, terms[own].shape()) != terms[own])
      continue;
    if (const Value found = with_bias(product, before_broadcast(terms[1 - own])))
      return reshape(found, terms[own].shape());
  }
  return {};
}

/// x without the constant factors and divisors around it, which go into `scale`.
Value unscaled(Value x, double& scale) {
  for (const ElementOp op : {ElementOp::kMul, ElementOp::kDiv}) {
    const Values both = operands_of(x, op);
    const double number = both.empty() ? NAN : number_in(both[1]);
    if (!std::isnormal(number)) continue;
    scale = op == ElementOp::kMul ? scale * number : scale / number;
    return both[0];
  }
  return x;
}

/// The scores, if `weights` is their softmax along the last axis. Sets `zeroes_nan`.
Value scores_in(Value weights, AttentionSettings& settings) {
  const Values choice = operands_of(weights, ElementOp::kSelect);
  const Values tested =
      choice.empty() || number_in(choice[1]) != 0 ? Values() : operands_of(choice[0], ElementOp::kNot);
  const Values compared = tested.empty() ? tested : operands_of(tested[0], ElementOp::kEqual);
  settings.zeroes_nan =
      !compared.empty() && compared[0] == compared[1] && choice[2] == with_masked_softmax(compared[0]);
  const Value plain = settings.zeroes_nan ? compared[0] : weights;
  return is_softmax_of_rows(plain) ? plain.producer().inputs[0] : Value();
}

/// `weights` before any dropout, which goes into the settings. Sets `key` to its random key.
Value before_dropout(Value weights, AttentionSettings& settings, Value& key) {
  const Values choice = operands_of(weights, ElementOp::kSelect);
  if (choice.empty() || number_in(choice[2]) != 0) return weights;
  const Values test = operands_of(choice[0], ElementOp::kLessEqual);
  const Values scaled = operands_of(choice[1], ElementOp::kMul);
  const auto* noise = test.empty() ? nullptr : made_by<UniformNoise>(test[1]);
  if (noise == nullptr || scaled.empty() || !std::isfinite(number_in(test[0]) + number_in(scaled[1]))) return weights;
  settings.dropout = {number_in(test[0]), number_in(scaled[1]), noise->stream};
  key = test[1].producer().inputs[0];
  return scaled[0];
}

/// `scores` before `select` put one number in place of some, which goes into the settings. Sets `visible`.
Value before_hiding(Value scores, AttentionSettings& settings, Value& visible) {
  const Values choice = operands_of(scores, ElementOp::kSelect);
  for (size_t own = 1; own < choice.size() && !settings.hidden_score; ++own) {
    if (!(number_in(choice[3 - own]) < 0)) continue;
    settings.hidden_score = number_in(choice[3 - own]);
    visible = own == 1 ? choice[0] : broadcast_to(logical_not(before_broadcast(choice[0])), scores.shape());
    return choice[own];
  }
  return scores;
}

/// `scores` before a soft cap and the factors inside it, which go into the settings.
Value before_cap(Value scores, AttentionSettings& settings) {
  scores = unscaled(scores, settings.scale);
  const Values inner = operands_of(scores, ElementOp::kTanh);
  if (inner.empty()) return scores;
  settings.cap = std::exchange(settings.scale, 1);
  return unscaled(unscaled(inner[0], settings.scale), settings.scale);
}

Value attention_in(Value weights, Value values) {
  AttentionSettings outer;
  Value key;
  Value visible;
  const Value scores = scores_in(before_dropout(weights, outer, key), outer);
  if (!scores) return {};
  const Value unhidden = before_hiding(scores, outer, visible);
  Values terms = operands_of(unhidden, ElementOp::kAdd);
  outer.has_mask = !terms.empty();
  outer.hides_last = outer.has_mask && outer.hidden_score;
  if (terms.empty()) terms = {unhidden};
  for (size_t own = 0; own < terms.size(); ++own) {
    AttentionSettings settings = outer;
    const Values factors = factors_of(before_cap(before_hiding(terms[own], settings, visible), settings));
    if (factors.empty() || element_count(factors[1].shape()) == 0) continue;
    Values inputs{unscaled(factors[0], settings.scale), swap_last_axes(unscaled(factors[1], settings.scale)), values};
    if (settings.has_mask) inputs.push_back(terms[1 - own]);
    if (settings.hidden_score) inputs.push_back(visible);
    if (settings.dropout) inputs.push_back(key);
    return has_kernel(Attention{settings}, inputs) ? emit(Attention{settings}, inputs) : Value();
  }
  return {};
}

/// The activation of x, in one primitive with the normalization that made x, if one did. Otherwise none.
Value gated(Value x, const Gate& gate) {
  return behind_rearrangements(x, [&](Value source) { return activated_columns(source, gate); });
}

/// Whether it is x / 6 + 1 / 2 within 0 and 1, as HardSigmoid gives it.
bool is_hard_gate(Value gate, Value x) {
  const Values lower = operands_of(gate, ElementOp::kSelect);
  const Values test = lower.empty() ? lower : operands_of(lower[0], ElementOp::kLessEqual);
  const Value scaled = test.empty() ? Value() : beside_number(test[0], ElementOp::kAdd, 0.5);
  return scaled && beside_number(scaled, ElementOp::kMul, 1.0 / 6) == x && gate == hard_clamp(test[0], 0, 1);
}

Value swish_in(const Values& factors) {
  for (size_t own = 0; own < 2; ++own) {
    const Value x = factors[own];
    const bool is_hard = is_hard_gate(factors[1 - own], x);
    if (!is_hard && operands_of(factors[1 - own], ElementOp::kSigmoid) != Values{x}) continue;
    const Gate gate{is_hard ? Gate::Kind::kHardSwish : Gate::Kind::kSilu};
    const Value found = gated(x, gate);
    return found ? found : gate(x);
  }
  return {};
}

/// A GroupNorm, and then a factor or a term for each channel. PyTorch exports its gain and shift so.
Value rescaled_groups_in(ElementOp op, const Values& operands) {
  for (size_t own = 0; own < 2; ++own) {
    const Value y = operands[own];
    const Value other = before_broadcast(operands[1 - own]);
    const Value found = behind_rearrangements(y, [&](Value source) -> Value {
      if (made_by<NormalizeColumns>(source) == nullptr || source.rank() != 3 || y.rank() < 3) return {};
      const Value padded = unsqueeze(other, axis_range(0, y.rank() - other.rank()));
      const Value last = move_axis(y, 1, -1);
      const bool fits = padded.extent(2, y.rank()) == 1 && y.dim(0) == source.dim(0) && y.dim(1) == source.dim(2);
      if (!fits || last != reshape(source, last.shape())) return {};
      const Value columns = reshape(padded, {padded.dim(0), 1, padded.dim(1)});
      return op == ElementOp::kMul ? rescaled_groups(source, columns, {}) : rescaled_groups(source, {}, columns);
    });
    if (found) return found;
  }
  return {};
}

Value product_in(const Values& factors) {
  const Values inverse = operands_of(before_broadcast(factors[1]), ElementOp::kDiv);
  if (!inverse.empty() && number_in(inverse[0]) == 1) return normalization_in(factors[0], inverse[1]);
  const Value found = swish_in(factors);
  return found ? found : gelu_in(factors);
}

Value idiom_in(ElementOp op, const Values& operands) {
  if (op == ElementOp::kAdd || op == ElementOp::kMul) {
    if (const Value found = rescaled_groups_in(op, operands)) return found;
    return op == ElementOp::kAdd ? biased_product_in(operands) : product_in(operands);
  }
  if (op == ElementOp::kCast && made_by<IntegerMatMul>(operands[0]) != nullptr) return operands[0].producer().inputs[2];
  if (op == ElementOp::kDiv) return normalization_in(operands[0], operands[1]);
  if (op == ElementOp::kRelu) return gated(operands[0], Gate::relu());
  if (op == ElementOp::kSilu) return gated(operands[0], {Gate::Kind::kSilu});
  const bool has_bounds = op == ElementOp::kClamp && number_in(operands[1]) <= number_in(operands[2]);
  return has_bounds ? gated(operands[0], {Gate::Kind::kClamp, number_in(operands[1]), number_in(operands[2])})
                    : Value();
}

}  // namespace

Value with_idiom_found(Value y) {
  if (!y.program().target().wants_idioms(y.dtype()) || !is_known(y.shape()) || element_count(y.shape()) == 0 ||
      y.is_static())
    return y;
  const Values factors = factors_of(y);
  Value found = factors.empty() ? Value() : attention_in(factors[0], factors[1]);
  if (const auto* last = made_by<Elementwise>(y)) found = idiom_in(last->op, y.producer().inputs);
  return found && found.type() == y.type() ? found : y;
}

Value before_relu(Value y) {
  const Values operands = y.program().target().wants_idioms(y.dtype()) ? operands_of(y, ElementOp::kRelu) : Values();
  return operands.empty() ? Value() : operands[0];
}

}  // namespace ongrad
