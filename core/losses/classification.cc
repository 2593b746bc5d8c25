#include "losses/classification.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/error.h"
#include "primitives/assembly.h"
#include "primitives/checks.h"
#include "primitives/elementwise.h"
#include "primitives/indexing.h"
#include "primitives/probabilities.h"
#include "primitives/reductions.h"
#include "primitives/searching.h"
#include "primitives/softmax.h"
#include "primitives/views.h"
#include "program/evaluator.h"
#include "program/program.h"

namespace ongrad {
namespace {

constexpr double kLeastProbability = 1e-30;

Shape with_size(Shape shape, int64_t axis, int64_t size) {
  shape[axis] = size;
  return shape;
}

/// A list, along one axis of the scores.
Value along(Value list, Value scores, int64_t axis) {
  return reshape(list, with_size(Shape(scores.rank(), 1), axis, list.dim(0)));
}

Value per_class(const std::vector<double>& numbers, std::string_view name, Value scores, int64_t axis) {
  require(std::ssize(numbers) == scores.dim(axis), name, " has ", numbers.size(), " numbers; expected one for each of ",
          scores.dim(axis), " classes");
  const Tensor list = Tensor::copy_of({DType::kFloat64, {std::ssize(numbers)}}, numbers.data());
  return along(cast(scores.program().constant(list), scores.dtype()), scores, axis);
}

Value is_fraction(Value x) { return logical_and(less_equal(0, x), less_equal(x, 1)); }

/// Unless it is set, that of a final softmax. Otherwise the one that the labels fit: the last, or axis 1 for
/// channels-first scores.
int64_t find_class_axis(Value output, const Shape& labels, const ClassSettings& settings) {
  if (settings.class_axis) return normalize_axis(*settings.class_axis, output.rank());
  const int64_t last = output.rank() - 1;
  if (last <= 1) return last;
  if (const std::optional<int64_t> axis = softmax_axis(output)) return *axis;
  const auto fits = [&](int64_t axis) {
    return output.dim(axis) > 1 && (labels == output.shape() || alike(with_size(output.shape(), axis, 1), labels));
  };
  require(!fits(1) || !fits(last), "the classes of the output ", output.shape(),
          " could be on axis 1 or on the last; set class_axis");
  return fits(1) ? 1 : last;
}

/// Whether something that can make probabilities lies between the output and the last layers.
bool may_be_probabilities(Value output) {
  constexpr size_t kMostValues = 64;
  Values pending{output};
  for (size_t next = 0; next < std::min(pending.size(), kMostValues); ++next) {
    const Value value = pending[next];
    const Values& inputs = value.producer().inputs;
    const auto* step = made_by<Elementwise>(value);
    const ElementOp op = step != nullptr ? step->op : ElementOp::kCast;
    if (softmax_axis(value) || op == ElementOp::kExp || op == ElementOp::kSigmoid || op == ElementOp::kClamp ||
        (op == ElementOp::kDiv && !inputs[1].is_static()))
      return true;
    if (step != nullptr || inputs.size() == 1 || concat_axis(value))
      std::ranges::copy_if(inputs, std::back_inserter(pending), [](Value input) { return !input.is_static(); });
  }
  return false;
}

/// Exporters spell probabilities in more ways than can be listed, so this looks at the rows of the first batch.
bool is_normalized_by_hand(Value output, OutputKind& kind, int64_t axis) {
  if (kind.is_normalized) return *kind.is_normalized;
  if (!kind.is_bounded && !may_be_probabilities(output)) return false;
  const Value gaps = abs(reduce_sum(output, {axis}) - 1) + reduce_sum(relu(-output), {axis});
  const Value gap = reduce_max(gaps, axis_range(0, gaps.rank()));
  const double widest = output.program().evaluator().evaluate(gap).number_at(0);
  // A batch that is not finite decides nothing, so its plan must serve no other.
  if (!std::isfinite(widest)) return concrete(less(gap, std::numeric_limits<float>::max())).number_at(0) != 0;
  kind.is_normalized = widest < (kind.is_bounded ? 2e-2 : 1e-3);  // Half precision and quantizers round.
  return *kind.is_normalized;
}

std::string classes_text(const Tensor& classes) {
  std::string text;
  for (int64_t i = 0; i < std::min<int64_t>(classes.count(), 12); ++i)
    text += text_of(i > 0 ? ", " : "", classes.text_at(i));
  return classes.count() > 12 ? text + "..." : text;
}

/// The column of each label, or -1 for one that is ignored, in the scores' shape with size 1 along the axis.
Value label_columns(Value labels, Value scores, int64_t axis, const ClassSettings& settings) {
  const int64_t count = scores.dim(axis);
  const bool is_listed = settings.classes && settings.classes.count() == count;
  const Value classes =
      is_listed ? flatten(labels.program().constant(settings.classes)) : iota(labels.program(), count);
  const std::string expected =
      is_listed ? "one of the model's classes, " + classes_text(settings.classes) : text_of("0 to ", count - 1);
  const bool is_text = classes.dtype() == DType::kString;
  require(is_text == (labels.dtype() == DType::kString), "the labels are ", labels.dtype(), "; expected ", expected);
  const Value given = is_text                     ? labels
                      : is_float(classes.dtype()) ? cast(labels, classes.dtype())
                                                  : exact_cast(labels, DType::kInt64, "label");
  const Shape shape = with_size(scores.shape(), axis, 1);
  const Value hot =
      is_listed ? equal(reshape(given, shape), along(cast(classes, given.dtype()), scores, axis)) : Value();
  const Value columns =
      hot ? reduce_max(select(hot, along(iota(labels.program(), count), scores, axis), -1), {axis}) : given;
  const Value is_inside =
      reshape(logical_and(less_equal(0, columns), less(columns, static_cast<double>(count))), shape);
  const Value is_ignored = is_text ? full(labels.program(), {DType::kBool, shape}, 0)
                                   : reshape(equal(given, static_cast<double>(settings.ignored_label)), shape);
  require_each(reshape(logical_or(is_inside, is_ignored), given.shape()), given, "label",
               "is out of range; expected " + expected);
  return select(logical_and(is_inside, logical_not(is_ignored)), reshape(columns, shape), -1);
}

/// How many classes come before the right one, whose score is given. A tie goes to the first, as for ArgMax.
Value rank_of(Value right, Value score, Value scores, int64_t axis) {
  const Value is_earlier = less(iota_along(scores.program(), scores.dim(axis), axis, scores.rank()), right);
  return reduce_sum(
      cast(logical_or(less(score, scores), logical_and(equal(score, scores), is_earlier)), scores.dtype()), {axis});
}

Value rank_of_label(Value right, Value scores, int64_t axis) {
  return rank_of(right, take_along(scores, right, axis), scores, axis);
}

/// A file that lists two classes may have a score only for the second.
Value with_both_columns(Value output, const OutputKind& kind, const ClassSettings& settings) {
  if (!settings.classes || settings.classes.count() != 2 || output.rank() != 2 || output.dim(1) != 1) return output;
  const bool is_probability =
      settings.from_logits ? !*settings.from_logits : kind.is_bounded || logits_behind_sigmoid(output);
  return concat({is_probability ? 1 - output : zeros_like(output), output}, 1);
}

/// `weights` may be none.
Value weighted_sum(Value logs, Value mass, Value weights, int64_t axis) {
  if (weights) mass = mass * weights;
  return reduce_sum(select(less(0, mass), logs, 0) * mass, {axis});
}

Shape without_axis(Shape shape, int64_t axis) {
  shape.erase(shape.begin() + axis);
  return shape;
}

/// The target in the shape of the scores if it holds probabilities, and none if it holds labels.
Value soft_target(Value target, Value logs, int64_t axis) {
  const Shape expected = without_axis(logs.shape(), axis);
  const bool is_soft =
      target.dtype() != DType::kString &&
      (is_float(target.dtype()) ? alike(target.shape(), logs.shape()) : target.shape() == logs.shape());
  require(is_soft || alike(expected, target.shape()), "the labels are ", target.type(), "; expected the shape ",
          expected, " for an output of ", logs.shape());
  if (!is_soft) return {};
  const Value shares = reshape(cast(target, logs.dtype()), logs.shape());
  const Value sums = reduce_sum(shares, {axis});
  require_each(is_fraction(shares), shares, "the target", "is not a probability");
  require_each(less(abs(sums - 1), 1e-2), sums, "the sum of the target's probabilities", "is not 1");
  return shares;
}

LossTerms cross_entropy_of(Value logs, int64_t axis, Value target, const ClassSettings& settings) {
  const Value shares = soft_target(target, logs, axis);
  const Value weights =
      settings.class_weights.empty() ? Value() : per_class(settings.class_weights, "class_weights", logs, axis);
  LossTerms found;
  Value picked;
  if (shares) {
    const Value sums = reduce_sum(shares, {axis});
    picked = weighted_sum(logs, shares, weights, axis);
    found = {{}, cast(less(0, sums), logs.dtype()), rank_of_label(arg_max(shares, axis), logs, axis), less(0, sums)};
    found.decisions = {Decisions::Kind::kOneOfMany, logs, arg_max(shares, axis), axis};
  } else {
    const Value labels = label_columns(target, logs, axis, settings);
    const Value is_counted = less_equal(0, labels);
    const Picked own = picked_logs(logs, labels, axis);
    const Value counts =
        weights ? select(is_counted, gather(flatten(weights), labels, 0), 0) : cast(is_counted, logs.dtype());
    picked = weights ? select(less(0, counts), own.log, 0) * counts : own.log;
    found = {{}, counts, rank_of(labels, own.score, own.scores, axis), is_counted};
    found.surprises = -own.log;
    found.decisions = {Decisions::Kind::kOneOfMany, own.scores, labels, axis};
  }
  if (settings.smoothing > 0) {
    const Value share = logs.program().scalar(logs.dtype(), settings.smoothing / static_cast<double>(logs.dim(axis)));
    picked = picked * (1 - settings.smoothing) + select(found.is_counted, weighted_sum(logs, share, weights, axis), 0);
  }
  found.terms = reshape(-picked, without_axis(logs.shape(), axis));
  found.count = sum_to(found.count, {});
  return found;
}

/// The columns of a matrix are classes. Any other output asks one question of each element, unless an axis is set.
Decisions yes_or_no(Value odds, Value labels, const ClassSettings& settings) {
  const bool has_axis = odds.rank() == 2 || (settings.class_axis && odds.rank() > 2);
  const int64_t axis = has_axis ? normalize_axis(settings.class_axis.value_or(-1), odds.rank()) : 0;
  return {has_axis && odds.dim(axis) > 1 ? Decisions::Kind::kManyLabels : Decisions::Kind::kYesOrNo, odds, labels,
          axis};
}

/// `yes` and `no` are the logarithms of the two probabilities.
Value focal_factor(Value yes, Value no, Value labels, const ClassSettings& settings) {
  const Value miss = maximum(lerp(exp(yes), exp(no), labels), kLeastProbability);
  const Value factor = settings.focal_gamma == 2 ? miss * miss : pow(miss, settings.focal_gamma);
  const double alpha = settings.focal_alpha;
  return alpha < 0 ? factor : factor * (labels * alpha + (1 - labels) * (1 - alpha));
}

/// Log-probabilities, with the axis of their classes.
std::pair<Value, int64_t> class_logs(Value output, OutputKind& kind, Value target, const ClassSettings& settings) {
  require(output.rank() > 0, "the output is a scalar; expected a score for each class");
  output = with_both_columns(output, kind, settings);
  const Value logit = settings.from_logits == true ? Value() : logits_behind_sigmoid(output);
  if (logit && alike(output.shape(), target.shape()) && (output.rank() == 1 || output.dim(1) == 1)) {
    const Value column = output.rank() == 1 ? unsqueeze(logit, {1}) : logit;
    return {concat({log_sigmoid(-column), log_sigmoid(column)}, 1), 1};
  }
  const int64_t axis = find_class_axis(output, target.shape(), settings);
  require(output.dim(axis) > 1, "the output is ", output.type(), "; expected scores for at least two classes");
  return {log_probabilities(output, kind, axis, settings), axis};
}

}  // namespace

Value log_probabilities(Value output, OutputKind& kind, int64_t axis, const ClassSettings& settings) {
  if (settings.from_logits == true) return log_softmax(output, axis);
  // Each sigmoid of a classic classifier is one class against the rest, so their ratios are what it predicts.
  if (const Value logits = settings.from_logits ? Value() : logits_behind_sigmoid(output))
    return log_softmax(settings.classes ? log_sigmoid(logits) : logits, axis);
  if (const Value found = log_probabilities_behind(output)) return found;
  return settings.from_logits == false || is_normalized_by_hand(output, kind, axis)
             ? log(maximum(output, kLeastProbability))
             : log_softmax(output, axis);
}

LossTerms cross_entropy(Value output, OutputKind& kind, Value target, const ClassSettings& settings) {
  const auto [logs, axis] = class_logs(output, kind, target, settings);
  return cross_entropy_of(logs, axis, target, settings);
}

LossTerms dice(Value output, OutputKind& kind, Value target, const ClassSettings& settings) {
  // A mask with one channel is the second of two classes.
  if (output.rank() > 2 && output.dim(1) == 1 && !settings.class_axis && settings.from_logits != false &&
      !kind.is_bounded && !logits_behind_sigmoid(output))
    output = concat({zeros_like(output), output}, 1);
  const auto [logs, axis] = class_logs(output, kind, target, settings);
  LossTerms found = cross_entropy_of(logs, axis, target, settings);
  Value shares = soft_target(target, logs, axis);
  if (!shares)
    shares = cast(equal(found.decisions.labels, iota_along(logs.program(), logs.dim(axis), axis, logs.rank())),
                  logs.dtype());
  const Value chances = select(found.is_counted, exp(logs), 0);
  const Axes others = without_axis(axis_range(0, logs.rank()), axis);
  found.terms =
      flatten(1 - (2 * reduce_sum(chances * shares, others) + 1) / (reduce_sum(chances + shares, others) + 1));
  found.count = logs.program().scalar(logs.dtype(), static_cast<double>(logs.dim(axis)));
  return found;
}

LossTerms distillation(Value output, OutputKind& kind, Value target, OutputKind& target_kind, double temperature,
                       const ClassSettings& settings) {
  require(output.rank() > 0 && target.shape() == output.shape(), "the output is ", output.type(), " and the teacher's ",
          target.type(), "; expected scores for the same classes");
  const int64_t axis = find_class_axis(output, target.shape(), settings);
  require(output.dim(axis) > 1, "the output is ", output.type(),
          "; expected scores for at least two classes, or the loss 'mse'");
  const auto softened = [&](Value scores, OutputKind& their_kind) {
    return log_softmax(log_probabilities(scores, their_kind, axis, settings) / temperature, axis);
  };
  const Value logs = softened(output, kind);
  const Value taught = softened(cast(target, output.dtype()), target_kind);
  const Value shares = exp(taught);
  // The square of the temperature keeps the gradient's size.
  const Value divergence = reduce_sum(shares * select(less(0, shares), taught - logs, 0), {axis});
  const Value ones = full(output.program(), divergence.type(), 1);
  return {.terms = squeeze(divergence, {axis}) * (temperature * temperature),
          .count = sum_to(ones, {}),
          .places = rank_of_label(arg_max(taught, axis), logs, axis),
          .is_counted = less(0, ones),
          .decisions = {Decisions::Kind::kOneOfMany, logs, arg_max(taught, axis), axis}};
}

LossTerms binary_cross_entropy(Value output, OutputKind& kind, Value target, const ClassSettings& settings) {
  output = with_both_columns(output, kind, settings);
  const Value found = settings.from_logits == true ? Value() : log_probabilities_behind(output);
  const bool is_probability = found || !settings.from_logits.value_or(!kind.is_bounded);
  const bool has_two_columns = output.rank() == 2 && output.dim(1) == 2 && alike({output.dim(0)}, target.shape());
  Value yes;
  Value no;
  if (has_two_columns && (is_probability || settings.classes || is_normalized_by_hand(output, kind, 1))) {
    const Value logs = log_probabilities(output, kind, 1, settings);
    const Value columns = cast(label_columns(target, logs, 1, settings), output.dtype());
    std::tie(no, yes) = std::pair(part(logs, 1, 0, 1), part(logs, 1, 1, 1));
    target = select(less_equal(0, columns), columns, static_cast<double>(settings.ignored_label));
  } else if (const Value logits = is_probability ? logits_behind_sigmoid(output) : output) {
    std::tie(no, yes) = std::pair(log_sigmoid(-logits), log_sigmoid(logits));
  } else {
    yes = found ? found : log(maximum(output, kLeastProbability));
    no = log(maximum(-expm1(yes), kLeastProbability));
  }
  require(alike(yes.shape(), target.shape()) && target.dtype() != DType::kString, "the labels are ", target.type(),
          "; expected numbers in the output's shape, ", output.shape());
  const Value labels = reshape(cast(target, output.dtype()), yes.shape());
  const Value is_counted = logical_not(equal(labels, static_cast<double>(settings.ignored_label)));
  require_each(logical_or(is_fraction(labels), logical_not(is_counted)), labels, "label",
               "is out of range; expected 0 to 1");
  const Value share = labels * (1 - settings.smoothing) + settings.smoothing / 2;
  const auto weighted = [&](Value x, const std::vector<double>& weights, std::string_view name) {
    const Value columns = x.rank() < 2 ? unsqueeze(flatten(x), {1}) : x;
    const int64_t axis = normalize_axis(settings.class_axis.value_or(-1), columns.rank());
    return weights.empty() ? x : reshape(columns * per_class(weights, name, columns, axis), x.shape());
  };
  Value terms = -(weighted(share * yes, settings.positive_weights, "positive_weights") + (1 - share) * no);
  if (settings.focal_gamma > 0 || settings.focal_alpha >= 0)
    terms = terms * focal_factor(yes, no, select(is_counted, labels, 0), settings);
  const Value is_yes = less(0.5, labels);
  return {.terms = select(is_counted, weighted(terms, settings.class_weights, "class_weights"), 0),
          .count = sum_to(cast(is_counted, output.dtype()), {}),
          .places = cast(logical_not(equal(less(no, yes), is_yes)), output.dtype()),
          .is_counted = is_counted,
          .decisions = yes_or_no(yes - no, select(is_counted, cast(is_yes, DType::kInt64), -1), settings)};
}

}  // namespace ongrad
