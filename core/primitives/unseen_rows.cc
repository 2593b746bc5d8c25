// The walk goes backwards, and gives each value a mask of the elements that are seen. Skipped rows hold zeros, and a
// mask passes only through instructions that keep any finite input finite, so that a product with zero still hides it.
#include "primitives/unseen_rows.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

#include "primitives/assembly.h"
#include "primitives/attention.h"
#include "primitives/checks.h"
#include "primitives/differentiate.h"
#include "primitives/elementwise.h"
#include "primitives/indexing.h"
#include "primitives/matmul.h"
#include "primitives/narrowing.h"
#include "primitives/normalization.h"
#include "primitives/reductions.h"
#include "primitives/softmax.h"
#include "primitives/views.h"
#include "program/program.h"

namespace ongrad {
namespace {

// A mask is bool, and has its value's rank, with size 1 along the axes where it does not vary. None stands for all.

/// x without its broadcasts, at the same rank.
Value unrepeated(Value x) {
  const Value source = before_broadcast(x);
  return unsqueeze(source, axis_range(0, x.rank() - source.rank()));
}

Value unless_uniform(Value mask) { return mask && element_count(mask.shape()) > 1 ? mask : Value(); }
Value any_along(Value mask, const Axes& axes) { return mask ? unless_uniform(reduce_max(mask, axes)) : mask; }
Value both(Value a, Value b) { return !a || a == b ? b : !b ? a : logical_and(a, b); }
Value either(Value a, Value b) { return !a || !b ? Value() : a == b ? a : logical_or(a, b); }

/// The mask of `from`, given that of its reshape `to`. The axes pair off in groups that hold equally many elements.
Value before_reshape(Value mask, const Shape& from, const Shape& to) {
  Shape spread = mask.shape();
  Shape result(from.size(), 1);
  for (size_t i = 0, j = 0; i < from.size() && j < to.size();) {
    const size_t first_from = i;
    const size_t first_to = j;
    for (int64_t left = from[i++], right = to[j++]; left != right;) left < right ? left *= from[i++] : right *= to[j++];
    const Axes group = axis_range(static_cast<int64_t>(first_to), static_cast<int64_t>(j));
    if (std::ranges::all_of(group, [&](int64_t axis) { return mask.shape()[axis] == 1; })) continue;
    // Products skip only whole rows, so a mask along the features would be large for nothing.
    const bool are_features = from.size() > 1 && first_from + 1 == from.size();
    if (are_features) mask = reduce_max(mask, group);
    for (const int64_t axis : group) spread[axis] = are_features ? 1 : to[axis];
    if (!are_features) std::copy(from.begin() + first_from, from.begin() + i, result.begin() + first_from);
  }
  return reshape(broadcast_to(mask, spread), result);
}

Value before_slice(Value mask, const Shape& whole, Region region) {
  Shape shape = whole;
  for (size_t axis = 0; axis < whole.size(); ++axis) {
    if (mask.shape()[axis] > 1 || (region.shape[axis] < whole[axis] && axis + 1 < whole.size())) continue;
    shape[axis] = region.shape[axis] = region.steps[axis] = 1;
    region.starts[axis] = 0;
  }
  return replace_region(full(mask.program(), {DType::kBool, shape}, 0), region, broadcast_to(mask, region.shape));
}

Value before_gather(Value mask, const Shape& table, Value indices, int64_t axis) {
  Shape rows = mask.shape();
  std::ranges::copy(indices.shape(), rows.begin() + axis);
  Shape shape = rows;
  shape.insert(shape.erase(shape.begin() + axis, shape.begin() + axis + indices.rank()), table[axis]);
  return scatter(full(mask.program(), {DType::kBool, shape}, 0), indices, broadcast_to(mask, rows), axis,
                 Combine::kMax);
}

/// Whether finite inputs give a finite result and gradient, whatever this one holds.
bool takes_any_number(ElementOp op, const Values& inputs, size_t index) {
  using enum ElementOp;
  if (op == kDiv) return index == 0;
  if (op == kPow && index == 0 && inputs[1].is_static() && element_count(unrepeated(inputs[1]).shape()) == 1) {
    const double exponent = concrete(unrepeated(inputs[1])).number_at(0);
    return exponent >= 1 && exponent <= 3 && exponent == std::floor(exponent);
  }
  constexpr std::array kAlways{kCast,  kNeg,    kAbs,       kSigmoid, kTanh,      kSin,  kCos,  kErf,
                               kGelu,  kSilu,   kHardSwish, kRelu,    kNot,       kAdd,  kSub,  kMul,
                               kMax,   kMin,    kEqual,     kLess,    kAnd,       kOr,   kGate, kLerp,
                               kClamp, kSelect, kMulAdd,    kRound,   kLessEqual, kFloor};
  return std::ranges::count(kAlways, op) > 0;
}

class Sight {
 public:
  Sight(Program& program, const Values& weights)
      : program_(program),
        is_given_(program.value_count(), true),
        is_reached_(program.value_count()),
        masks_(program.value_count()) {
    for (const Value weight : weights) is_given_[weight.id()] = false;
    for (const Instruction& instruction : program.instructions()) {
      const bool may_skip = instruction.primitive->as<MatMul>() || instruction.primitive->as<Attention>();
      if (!may_skip && std::ranges::all_of(instruction.inputs, [&](Value input) { return is_given(input); })) continue;
      for (const Value output : instruction.outputs) is_given_[output.id()] = false;
    }
  }

  std::vector<std::pair<Value, Value>> run(const Values& results) && {
    for (const Values* roots : {&results, &program_.checks()}) {
      for (const Value root : *roots) see(root, {});
    }
    for (size_t index = program_.instructions().size(); index-- > 0;) {
      const Instruction& instruction = program_.instructions()[index];
      const Program::Scope scope(program_, instruction.origin);
      for (const Value output : instruction.outputs) {
        if (is_reached_[output.id()] && !pass_on(instruction, masks_[output.id()])) see_all(instruction.inputs, {});
      }
    }
    return std::move(substitutes_);
  }

 private:
  /// Whether it is exact and has no gradient, so that a mask may come from it.
  bool is_given(Value x) const { return is_given_[x.id()]; }

  void see(Value x, Value mask) {
    if (is_given(x)) return;
    mask = unless_uniform(mask);
    masks_[x.id()] = is_reached_[x.id()] ? either(masks_[x.id()], mask) : mask;
    is_reached_[x.id()] = true;
  }

  void see_all(const Values& values, Value mask) {
    for (const Value x : values) see(x, mask);
  }

  /// False if there is no rule for the instruction.
  bool pass_on(const Instruction& instruction, Value mask) {
    const Primitive& primitive = *instruction.primitive;
    const Values& in = instruction.inputs;
    const auto is_empty = [](Value x) { return element_count(x.shape()) == 0; };
    if (std::ranges::any_of(in, is_empty) || is_empty(instruction.outputs[0])) return false;
    if (const auto* link = primitive.as<Elementwise>()) {
      pass_elementwise(link->op, in, mask);
    } else if (const auto* attention = primitive.as<Attention>()) {
      pass_attention(attention->settings, instruction, any_along(mask, {-1}));
    } else if (primitive.as<MatMul>() != nullptr) {
      pass_product(instruction, any_along(mask, {-1}));
    } else if (primitive.as<SoftmaxTotals>() != nullptr && is_given(in[1])) {
      see(in[0], both(mask, less_equal(0, in[1])));
    } else if (primitive.as<KnownGradients>() != nullptr) {
      see(in[0], {});
    } else if (const auto* softmax = primitive.as<Softmax>()) {
      see(in[0], any_along(mask, {softmax->axis}));
    } else if (const auto* norm = primitive.as<NormalizeRows>(); norm != nullptr && norm->epsilon >= 1e-20) {
      see(in[0], any_along(mask, {-1}));
    } else if (primitive.as<Reduce>() || primitive.as<Watch>() || primitive.as<StopGradient>() ||
               primitive.as<Narrow>() || primitive.as<Surrogate>()) {
      see_all(in, mask);
    } else {
      return pass_selection(instruction, mask) || (mask && pass_rearrangement(instruction, mask));
    }
    return true;
  }

  void pass_elementwise(ElementOp op, const Values& in, Value mask) {
    // One number for each row.
    const auto by_rows = [&](Value x) {
      const Value own = is_given(x) && x.rank() > 0 ? unless_uniform(unrepeated(x)) : Value();
      return own && (own.rank() == 1 || own.dim(-1) == 1) ? own : Value();
    };
    for (size_t i = 0; i < in.size(); ++i) {
      if (is_given(in[i])) continue;
      Value passes;
      if (const Value factor = op == ElementOp::kMul ? by_rows(in[1 - i]) : Value())
        passes = logical_not(equal(factor, 0));
      if (const Value choice = op == ElementOp::kSelect ? by_rows(in[0]) : Value())
        passes = logical_not(i == 1 ? logical_not(choice) : choice);
      see(in[i], takes_any_number(op, in, i) ? both(mask, passes) : Value());
    }
  }

  /// A slice or a gather, which reads only some of its input even if all of its own result is seen.
  bool pass_selection(const Instruction& instruction, Value mask) {
    const Values& in = instruction.inputs;
    const auto* slice = instruction.primitive->as<Slice>();
    const auto* gather = instruction.primitive->as<Gather>();
    if (slice == nullptr &&
        (gather == nullptr || gather->by_element || gather->axis + 1 == in[0].rank() || !is_given(in[1])))
      return false;
    // A tensor that is read piece by piece, as by an unrolled loop, would get as many masks.
    if (++selections_[in[0].id()] > 4) return false;
    if (!mask) mask = full(program_, {DType::kBool, Shape(instruction.outputs[0].rank(), 1)}, 1);
    see(in[0], slice != nullptr ? before_slice(mask, in[0].shape(), slice->region)
                                : before_gather(mask, in[0].shape(), in[1], gather->axis));
    return true;
  }

  bool pass_rearrangement(const Instruction& instruction, Value mask) {
    const Primitive& primitive = *instruction.primitive;
    const Values& in = instruction.inputs;
    if (const auto* reshaping = primitive.as<Reshape>()) {
      see(in[0], before_reshape(mask, in[0].shape(), reshaping->shape));
    } else if (const auto* transposing = primitive.as<Transpose>()) {
      Axes inverse(transposing->order.size());
      for (int64_t axis = 0; axis < mask.rank(); ++axis) inverse[transposing->order[axis]] = axis;
      see(in[0], transpose(mask, inverse));
    } else if (primitive.as<Broadcast>() != nullptr) {
      const int64_t added = mask.rank() - in[0].rank();
      Axes repeated = axis_range(0, mask.rank());
      std::erase_if(repeated, [&](int64_t axis) { return axis >= added && in[0].dim(axis - added) > 1; });
      see(in[0], squeeze(reduce_max(mask, repeated), axis_range(0, added)));
    } else if (const auto* join = primitive.as<Concat>()) {
      int64_t start = 0;
      for (const Value each : in) {
        see(each, mask.dim(join->axis) == 1 ? mask : part(mask, join->axis, start, each.dim(join->axis)));
        start += each.dim(join->axis);
      }
    } else {
      return false;
    }
    return true;
  }

  /// None if it is known already that every row is seen.
  static Value unless_all_seen(Value rows) {
    return rows && rows.is_static() && concrete(reduce_min(flatten(rows), {0})).number_at(0) != 0 ? Value() : rows;
  }

  void pass_product(const Instruction& instruction, Value rows) {
    Values in = instruction.inputs;
    rows = unless_all_seen(rows);
    see(in[0], rows);
    see_all({in.begin() + 1, in.end()}, {});
    if (!rows || instruction.primitive->as<MatMul>()->is_precise || !PartialMatMul::suits(in[0], in[1])) return;
    in.push_back(flatten(rows));
    substitutes_.emplace_back(instruction.outputs[0], emit(PartialMatMul{ProductAxis::kRows}, in));
  }

  /// The keys that some query can give a weight to, as a mask of k and v.
  Value keys_seen(const AttentionSettings& settings, const Values& in, Value queries) const {
    const auto input = [&](bool has_it, size_t index) { return has_it ? in[index] : Value(); };
    Values masks{input(settings.has_mask, settings.mask_input()),
                 input(settings.hidden_score.has_value(), settings.visible_input())};
    if (!masks[0] && !masks[1]) return {};
    for (Value& mask : masks) {
      if (mask && !is_given(mask)) return {};
      if (mask) mask = unrepeated(mask);
    }
    const Value scores = masks[1] ? settings.masked(program_.scalar(in[0].dtype(), 0), masks[0], masks[1]) : masks[0];
    // A query that sees no key spreads its weights over them all.
    const Value is_blind = both(logical_not(less(kLeastSeenScore, reduce_max(scores, {-1}))), queries);
    const Value is_seen = logical_not(less_equal(reduce_max(scores, {-2}), kUnseenScore));
    return unless_all_seen(swap_last_axes(logical_or(is_seen, reduce_max(is_blind, {-2}))));
  }

  void pass_attention(AttentionSettings settings, const Instruction& instruction, Value queries) {
    Values in = instruction.inputs;
    queries = unless_all_seen(queries);
    see(in[0], queries);
    see_all({in[1], in[2]}, keys_seen(settings, in, queries));
    see_all({in.begin() + 3, in.end()}, {});
    if (!queries) return;
    Shape shape = in[0].shape();
    shape.back() = 1;
    in.push_back(broadcast_to(queries, shape));
    settings.skips_queries = true;
    substitutes_.emplace_back(instruction.outputs[0], emit(Attention{settings}, in));
  }

  Program& program_;
  std::vector<bool> is_given_, is_reached_;
  Values masks_;
  std::unordered_map<int32_t, int> selections_;
  std::vector<std::pair<Value, Value>> substitutes_;
};

}  // namespace

std::vector<std::pair<Value, Value>> skip_unseen_rows(const Values& results, const Values& weights) {
  return Sight(results.front().program(), weights).run(results);
}

}  // namespace ongrad
